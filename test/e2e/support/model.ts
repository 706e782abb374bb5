// An OpenAI-compatible server whose every answer the test plays by hand.
import type { ServerResponse } from 'node:http';
import { json } from 'node:stream/consumers';
import { Inbox } from '../../support/wire-socket.js';
import { localServer } from './local-server.js';

export class Step {
  /** Resolves once the response has ended, or the gateway has cancelled its request. */
  readonly closed: Promise<unknown>;

  constructor(
    readonly request,
    readonly response: ServerResponse,
  ) {
    this.closed = new Promise((resolve) => response.once('close', resolve));
  }

  /** The page's actions that the model is offered. */
  get actions(): string[] {
    return this.request.tools
      .map((tool) => tool.function.name)
      .filter((name) => name !== 'ask_user');
  }

  /** What the model reads of each call so far, oldest first. A string is given without its JSON quotes. */
  get results(): string[] {
    return this.request.messages
      .filter(({ role }) => role === 'tool')
      .map(({ content }) => (content.startsWith('"') ? JSON.parse(content) : content));
  }

  /** All that the model reads, the page's context included. */
  get text(): string {
    const textOf = ({ content }) =>
      typeof content === 'string' ? content : JSON.stringify(content);
    return this.request.messages.map(textOf).join('\n');
  }

  stream(content: string) {
    this.#send({ content });
  }

  reply(content = 'Done.') {
    this.stream(content);
    this.#finish('stop');
  }

  /** Each call is a name, or `[name, arguments]`. */
  call(...calls) {
    const toolCalls = calls.map((call, index) => {
      const [name, args = {}] = [call].flat();
      const called = { name, arguments: JSON.stringify(args) };
      return { index, id: `provider_${index}`, type: 'function', function: called };
    });
    this.#send({ tool_calls: toolCalls });
    this.#finish('tool_calls');
  }

  refuse(status: number, message: string) {
    this.response.writeHead(status, { 'Content-Type': 'application/json' });
    this.response.end(JSON.stringify({ error: { message } }));
  }

  #finish(reason: string) {
    this.#send({}, reason);
    this.response.end('data: [DONE]\n\n');
  }

  #send(delta: object, reason: string | null = null) {
    if (!this.response.headersSent) this.response.setHeader('Content-Type', 'text/event-stream');
    const chunk = { choices: [{ index: 0, delta, finish_reason: reason }] };
    this.response.write(`data: ${JSON.stringify(chunk)}\n\n`);
  }
}

export async function startModel() {
  const steps = new Inbox<Step>();
  const server = await localServer(async (request, response) => {
    steps.add(new Step(await json(request), response));
  });
  return {
    close: server.close,
    flags: ['--model', 'openai-compatible:played', '--model-url', `${server.url}/v1`],
    /** Every step so far. */
    steps: steps.all,
    /** The next step that the gateway asks for. */
    step: () => steps.next(),
  };
}
