// A WebSocket that speaks raw Phoenix frames, with no client library in between.
import { once } from 'node:events';
import { WebSocket } from 'ws';

/** Things that arrive over time. `next` hands each one out once, whenever it came. */
export class Inbox<Item = any> {
  readonly all: Item[] = [];
  readonly #unread: Item[] = [];
  readonly #sleepers: (() => void)[] = [];

  add(item: Item) {
    this.all.push(item);
    this.#unread.push(item);
    for (const wake of this.#sleepers.splice(0)) wake();
  }

  async next(matches: (item: Item) => unknown = () => true): Promise<Item> {
    for (;;) {
      const at = this.#unread.findIndex(matches);
      if (at >= 0) return this.#unread.splice(at, 1)[0];
      await new Promise<void>((wake) => this.#sleepers.push(wake));
    }
  }
}

export class WireSocket {
  /** Each is `[joinRef, ref, topic, event, payload]`. */
  readonly frames = new Inbox();
  /** Resolves to the close code. */
  readonly closed: Promise<number>;
  #beats = 0;

  private constructor(readonly ws: WebSocket) {
    ws.on('message', (data: Buffer) => this.frames.add(JSON.parse(data.toString())));
    ws.on('error', () => undefined);
    this.closed = new Promise((resolve) => ws.on('close', resolve));
  }

  /** Rejects with the HTTP status in its message if the server refuses. */
  static async open(url: string, token: string, { origin = undefined, vsn = '2.0.0' } = {}) {
    const carrier = `base64url.bearer.phx.${btoa(token).replaceAll('=', '')}`;
    const address = `${url.replace('http', 'ws')}/socket/websocket?vsn=${vsn}`;
    const socket = new WireSocket(new WebSocket(address, ['phoenix', carrier], { origin }));
    await once(socket.ws, 'open');
    return socket;
  }

  get isOpen() {
    return this.ws.readyState === WebSocket.OPEN;
  }

  send(frame: unknown[]) {
    this.ws.send(JSON.stringify(frame));
  }

  /** Sends a frame and resolves to the payload of its reply. */
  async ask(frame: unknown[]) {
    this.send(frame);
    const reply = await this.frames.next(
      ([, ref, , event]) => ref === frame[1] && event === 'phx_reply',
    );
    return reply[4];
  }

  heartbeat() {
    this.#beats += 1;
    return this.ask([null, `beat-${this.#beats}`, 'phoenix', 'heartbeat', {}]);
  }

  close() {
    this.ws.close();
    return this.closed;
  }
}
