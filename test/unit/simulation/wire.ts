// One WebSocket: frames keep their order, as over TCP, but may be late or never arrive.
import { ChannelSocket } from '../../../src/gateway/channels/channel-socket.js';
import { tokenIn } from '../../../src/gateway/channels/websocket-endpoint.js';
import type { GatewayProcess } from './gateway.js';
import type { Page } from './page.js';
import type { Program } from './scheduler.js';
import type { World } from './world.js';

const CONNECTING = 0;
const OPEN = 1;
const CLOSED = 3;
/** As the gateway's WebSocket endpoint has it. */
const SILENCE_LIMIT_MS = 120_000;

/** One direction. */
class Pipe {
  #arrivals: (() => unknown)[] = [];
  #broken = false;
  #stalledUntil = 0;

  constructor(
    private readonly receiver: Program,
    private readonly latency: () => number,
  ) {}

  carry(arrive: () => unknown) {
    if (this.#broken) return;
    this.#arrivals.push(arrive);
    this.receiver.after(this.latency(), () => this.#deliverOldest());
  }

  stall(ms: number) {
    this.#stalledUntil = Date.now() + ms;
  }

  /** Loses what is on its way and all that follows, and tells nobody. */
  break() {
    this.#broken = true;
    this.#arrivals = [];
  }

  #deliverOldest() {
    const wait = this.#stalledUntil - Date.now();
    if (wait > 0) this.receiver.after(wait, () => this.#deliverOldest());
    else this.#arrivals.shift()?.();
  }
}

/** To the page it is a `WebSocket`; at the gateway it feeds a real `ChannelSocket`. */
export class Wire {
  readyState = CONNECTING;
  onopen?: () => void;
  onmessage?: (event: { data: string }) => void;
  onclose?: () => void;
  readonly up: Pipe;
  readonly down: Pipe;
  readonly gateway: GatewayProcess;
  #channels?: ChannelSocket;
  #silence?: ReturnType<typeof setTimeout>;

  constructor(
    private readonly world: World,
    readonly page: Page,
    protocols: string[],
  ) {
    const { network } = world;
    this.gateway = world.gateway;
    this.up = new Pipe(this.gateway.program, () => network.latency());
    this.down = new Pipe(page.program, () => network.latency());
    if (network.reaches(page)) this.up.carry(() => this.#accept(protocols));
    else this.resetPage();
  }

  send(text: string) {
    if (this.readyState !== OPEN || !this.page.program.alive) return;
    const { journal } = this.world;
    const event = this.#note('sends', text);
    journal.onMoment?.(`${event} sent`, this.page);
    this.up.carry(() => {
      this.#expectMore();
      this.#note('takes', text);
      journal.onMoment?.(`${event} taken`, this.page);
      this.#channels?.receive(text);
    });
  }

  close() {
    this.readyState = CLOSED;
    this.leave();
  }

  /** The page's end closes in good order, behind what it has sent. */
  leave() {
    this.up.carry(() => this.#closeGatewayEnd());
  }

  /** The gateway's end closes in good order, behind what it has sent. */
  hangUp() {
    this.#closeGatewayEnd();
    this.down.carry(() => this.#closePageEnd());
  }

  resetPage() {
    this.page.program.after(this.world.network.latency(), () => this.#closePageEnd());
  }

  resetGateway() {
    this.gateway.program.after(this.world.network.latency(), () => this.#closeGatewayEnd());
  }

  break() {
    this.up.break();
    this.down.break();
  }

  async #accept(protocols: string[]) {
    const { sockets } = this.gateway.core;
    const join = await sockets.connect({ token: tokenIn(protocols) }).catch(() => undefined);
    if (!join) return this.hangUp();
    const transport = { send: (text: string) => this.#push(text), close: () => this.hangUp() };
    this.#channels = new ChannelSocket(transport, join, sockets.onError);
    this.#expectMore();
    this.down.carry(() => {
      if (this.readyState !== CONNECTING) return;
      this.readyState = OPEN;
      this.onopen?.();
    });
  }

  #push(data: string) {
    if (!this.gateway.program.alive) return;
    this.down.carry(() => {
      if (this.readyState !== OPEN) return;
      this.world.journal.onMoment?.(`${this.#note('hears', data)} heard`, this.page);
      this.onmessage?.({ data });
    });
  }

  #expectMore() {
    clearTimeout(this.#silence);
    this.#silence = setTimeout(() => this.hangUp(), SILENCE_LIMIT_MS);
  }

  #closeGatewayEnd() {
    clearTimeout(this.#silence);
    this.#channels?.closed();
  }

  #closePageEnd() {
    if (this.readyState === CLOSED) return;
    this.readyState = CLOSED;
    this.world.journal.note('loses its socket');
    this.onclose?.();
  }

  /** Gives the frame's event. */
  #note(verb: string, frame: string) {
    const [, ref, topic, event, payload] = /^\[.*?,(.*?),"(.*?)","(.*?)",(.*)\]$/.exec(frame);
    if (topic === 'phoenix') return event;
    this.world.journal.note(`${verb} ${event} ${ref} ${payload}`);
    this.world.traffic.see(this.page, `${verb} ${event}`, payload);
    return event;
  }
}
