// What lies between a client and the gateway. Both follow a restarted gateway to its new port.
import { once } from 'node:events';
import { createServer, request as forward } from 'node:http';
import type { AddressInfo } from 'node:net';
import { WebSocket } from 'ws';

/** Passes HTTP requests on, unless a test has queued answers of its own. */
export class Proxy {
  url: string;
  readonly paths: string[] = [];
  /** `drop` cuts the request, and `hang` never answers it. */
  readonly answers: ('drop' | 'hang' | { status: number; headers?: object; body?: string })[] = [];
  readonly server = createServer((request, response) => {
    this.paths.push(request.url);
    const answer = this.answers.shift();
    if (answer === 'hang') return;
    if (answer === 'drop') return void response.destroy();
    response.setHeader('Connection', 'close');
    if (answer)
      return void response.writeHead(answer.status, { ...answer.headers }).end(answer.body);

    const headers = { ...request.headers, ...this.headers };
    const options = { method: request.method, headers, agent: false };
    const onward = forward(this.target() + request.url, options, (reply) => {
      reply.pipe(response.writeHead(reply.statusCode, { ...reply.headers, connection: 'close' }));
    });
    request.pipe(onward).on('error', () => response.destroy());
  });
  /** Added to each request, as a browser adds `Origin`. */
  headers = {};

  private constructor(private readonly target: () => string) {}

  static async start(target: () => string) {
    const proxy = new Proxy(target);
    await once(proxy.server.listen(0, '127.0.0.1'), 'listening');
    proxy.url = `http://127.0.0.1:${(proxy.server.address() as AddressInfo).port}`;
    return proxy;
  }

  close() {
    this.server.close();
    this.server.closeAllConnections();
  }
}

/** One client's sockets. A test can read its frames, and make the current socket lose some. */
export class Line {
  socket?: WebSocket;
  /** The address of each socket that the client asked for. */
  readonly urls: string[] = [];
  readonly #sent: unknown[][] = [];
  traffic = 0;
  /** Frames from the gateway are lost. */
  deaf = false;
  /** Frames to the gateway are lost. */
  mute = false;
  /** May change a command's payload on its way. */
  tamper?: (command: string, payload) => void;
  readonly WebSocket;

  constructor(target: () => string) {
    const opened = (socket: WebSocket, url: string) => {
      Object.assign(this, { socket, deaf: false, mute: false }).urls.push(url);
    };
    const outgoing = (text: string) => this.#outgoing(text);
    const hears = () => {
      this.traffic += 1;
      return !this.deaf;
    };

    this.WebSocket = class extends WebSocket {
      constructor(url: string, protocols: string[]) {
        const { pathname, search } = new URL(url);
        super(target() + pathname + search, protocols);
        opened(this, url);
      }

      override send(text: string) {
        const passed = outgoing(text);
        if (passed) super.send(passed);
      }

      override emit(event: string, ...rest) {
        return (event !== 'message' || hears()) && super.emit(event, ...rest);
      }
    };
  }

  /** The payloads of the commands of one name that the client has sent. */
  sent(command: string): any[] {
    return this.#sent.filter((frame) => frame[3] === command).map((frame) => frame[4]);
  }

  async roundTrip() {
    const { socket } = this;
    if (socket?.readyState !== WebSocket.OPEN) return;
    await new Promise<void>((resolve) => {
      const done = () => {
        socket.off('pong', done).off('close', done);
        resolve();
      };
      socket.on('pong', done).on('close', done).ping();
    });
  }

  #outgoing(text: string) {
    const frame = JSON.parse(text);
    this.traffic += 1;
    this.#sent.push(frame);
    this.tamper?.(frame[3], frame[4]);
    return this.mute ? undefined : JSON.stringify(frame);
  }
}
