// The least that a gateway can do: each message starts `streamText`, and each chunk is sent on.
import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import { streamText } from 'ai';
import { WebSocketServer } from 'ws';

const model = createOpenAICompatible({ name: 'paced', baseURL: process.argv[2] })('paced');
const server = new WebSocketServer({ host: '127.0.0.1', port: 0 }, () =>
  console.log(`listening on ws://127.0.0.1:${server.address().port}`),
);

server.on('connection', (socket) => {
  socket.on('message', async (prompt) => {
    const { textStream } = streamText({ model, prompt: String(prompt) });
    for await (const text of textStream) socket.send(JSON.stringify({ text }));
    socket.send(JSON.stringify({ done: true }));
  });
});
