import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { createModel } from '../../../src/gateway/models/index.js';

export const KEY = 'sk-test/0123456789';
export const PROVIDERS = ['anthropic', 'openai', 'google', 'ollama', 'openai-compatible'];

export const LOOKUP = {
  name: 'find_order',
  description: 'Finds an order.',
  inputSchema: { type: 'object', properties: { id: { type: 'integer' } } },
};

/** A server that answers each request with the next reply, and then repeats the last. */
export async function scripted(test, provider, replies, options = {}) {
  const requests: any[] = [];
  const server = createServer(async (request, response) => {
    const closed = once(response, 'close');
    const body = await json(request);
    const count = requests.push({ url: request.url, headers: request.headers, body, closed });
    (replies[count - 1] ?? replies.at(-1))(response, body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  test.after(() => server.close().closeAllConnections());

  const url = `http://127.0.0.1:${(server.address() as any).port}`;
  const connect = (more = {}) =>
    createModel({
      model: `${provider}:m1`,
      modelUrl: url,
      modelKey: KEY,
      env: {},
      ...options,
      ...more,
    });
  return { model: connect(), connect, requests, server, url };
}

/** Runs one step. `turns` are newest first, and pass through JSON as they do through the store. */
export async function step(
  model,
  { turns = [{ userText: 'Hello', steps: [] }], ...request }: any = {},
) {
  const chunks: string[] = [];
  const output = await model.step({
    instructions: '',
    context: {},
    tools: [LOOKUP],
    history: (async function* () {
      yield* JSON.parse(JSON.stringify(turns));
    })(),
    signal: new AbortController().signal,
    onText: (chunk) => chunks.push(chunk),
    ...request,
  });
  return { ...output, chunks, text: chunks.join('') };
}

export const pastCall = (id, content, more = {}) => ({
  id,
  name: LOOKUP.name,
  arguments: {},
  result: { status: 'success', content, ...more },
});

/** The turn that a step's output becomes once each call has a result. */
export function afterCalls({ text, calls, opaque }) {
  const answered = calls.map((call, at) => ({ ...pastCall(`call_${at}`, 'found'), ...call }));
  return [{ userText: 'Hello', steps: [{ text, calls: answered, opaque }] }];
}

export const frame = (event) =>
  `data: ${typeof event === 'string' ? event : JSON.stringify(event)}\n\n`;

/** Sends the events and leaves the stream open. */
export const opening = (events) => (response) => {
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  response.write(events.map(frame).join(''));
};

export const stream = (events) => (response) => {
  opening(events)(response);
  response.end();
};

export const refusal =
  (status, message, headers = {}) =>
  (response) => {
    response.writeHead(status, {
      'content-type': 'application/json',
      'retry-after': '0',
      ...headers,
    });
    response.end(JSON.stringify({ error: { message } }));
  };

export const delta = (delta, finish_reason: string | null = null) => ({
  choices: [{ index: 0, delta, finish_reason }],
});

export const gemini = (parts, finishReason?) => ({
  candidates: [{ content: { role: 'model', parts }, finishReason }],
});

export const claude = {
  start: { type: 'message_start', message: { id: 'm', usage: { input_tokens: 9 } } },
  block: (index, content_block, ...deltas) => [
    { type: 'content_block_start', index, content_block },
    ...deltas.map((delta) => ({ type: 'content_block_delta', index, delta })),
    { type: 'content_block_stop', index },
  ],
  end: (stop_reason) => [
    { type: 'message_delta', delta: { stop_reason }, usage: { output_tokens: 2 } },
    { type: 'message_stop' },
  ],
};

/** A reply's text in the provider's own format, and the events that finish it. */
export function saying(provider, text) {
  if (provider === 'google') return { said: [gemini([{ text }])], end: [gemini([], 'STOP')] };
  if (provider !== 'anthropic')
    return { said: [delta({ content: text })], end: [delta({}, 'stop'), '[DONE]'] };
  const block = claude.block(0, { type: 'text', text: '' }, { type: 'text_delta', text });
  return { said: [claude.start, ...block], end: claude.end('end_turn') };
}

export function reply(provider, text) {
  const { said, end } = saying(provider, text);
  return stream([...said, ...end]);
}
