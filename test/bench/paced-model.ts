// An OpenAI-compatible server that streams one text, at a set pace, to whoever asks.
import type { ServerResponse } from 'node:http';
import { text as readBody } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { localServer } from '../e2e/support/local-server.js';
import { Inbox } from '../support/wire-socket.js';

export const CHUNK_LENGTH = 4;

/** Epoch milliseconds with a fraction, comparable with a page's on the same machine. */
export const now = () => performance.timeOrigin + performance.now();

const event = (delta: object, reason: string | null = null) =>
  `data: ${JSON.stringify({ choices: [{ index: 0, delta, finish_reason: reason }] })}\n\n`;

/** By path: the same chunks, as each reader wants them. */
const FORMATS = {
  '/v1/chat/completions': {
    chunk: (content) => event({ content }),
    end: `${event({}, 'stop')}data: [DONE]\n\n`,
  },
  '/plain': { chunk: (text) => text, end: '' },
  '/deep-chat': { chunk: (text) => `data: ${JSON.stringify({ text })}\n\n`, end: '' },
  '/n8n': {
    chunk: (content) => `${JSON.stringify({ type: 'item', content, metadata: { nodeId: 'n' } })}\n`,
    end: `${JSON.stringify({ type: 'end', metadata: { nodeId: 'n' } })}\n`,
  },
};

export class PacedModel {
  text = 'Hello.';
  /** Chunks a second. With `Infinity` the text is one chunk. */
  rate = Infinity;
  /** For each finished answer, when each of its chunks left. */
  answers = new Inbox<number[]>();
  server: Awaited<ReturnType<typeof localServer>>;

  static async start() {
    const model = new PacedModel();
    model.server = await localServer(async (request, response) => {
      await readBody(request);
      response.setHeader('Access-Control-Allow-Origin', '*');
      response.setHeader('Access-Control-Allow-Headers', '*');
      const format = request.method === 'POST' && FORMATS[request.url];
      if (format) await model.#stream(response, format);
      else response.writeHead(204).end();
    });
    return model;
  }

  get flags() {
    return ['--model', 'openai-compatible:paced', '--model-url', `${this.server.url}/v1`];
  }

  play(text: string, rate = Infinity) {
    Object.assign(this, { text, rate, answers: new Inbox() });
  }

  async #stream(response: ServerResponse, format) {
    const { text, rate, answers } = this;
    const length = rate === Infinity ? text.length : CHUNK_LENGTH;
    const startedAt = now();
    const sentAt: number[] = [];
    response.writeHead(200, { 'Content-Type': 'text/event-stream' });
    for (let at = 0; at < text.length; at += length) {
      const wait = startedAt + (sentAt.length * 1000) / rate - now();
      if (wait > 0) await sleep(wait);
      sentAt.push(now());
      response.write(format.chunk(text.slice(at, at + length)));
    }
    response.end(format.end);
    answers.add(sentAt);
  }
}
