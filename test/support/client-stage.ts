// Real clients, the real gateway behind a proxy, and a clock that moves only when a test says so.
import { once } from 'node:events';
import type { TestContext } from 'node:test';
import { install } from '@sinonjs/fake-timers';
import { SignJWT } from 'jose';
import { AutopilotClient } from '../../src/client/index.js';
import { EVENT_NAMES } from './client-events.js';
import { Line, Proxy } from './client-network.js';
import { WireGateway } from './wire-gateway.js';
import { WIDGET_KEY } from './wire-page.js';
import { Inbox } from './wire-socket.js';

export const IDENTITY_SECRET = 'the identity secret of a test site';
/** Short enough that each heartbeat is answered before it times out. */
const LONGEST_TICK_MS = 10_000;

export function tokenFor(user: string, { secondsLeft = 3600, secret = IDENTITY_SECRET } = {}) {
  return new SignJWT({ sub: user, exp: Math.floor(Date.now() / 1000) + secondsLeft })
    .setProtectedHeader({ alg: 'HS256' })
    .sign(Buffer.from(secret));
}

export class MemoryStorage extends Map<string, string> {
  getItem = (key: string) => this.get(key) ?? null;
  setItem = (key: string, value: string) => void this.set(key, value);
  removeItem = (key: string) => void this.delete(key);
}

/** A client, with everything that it has emitted and the line that it is on. */
export class Tab {
  readonly client: AutopilotClient;
  #events = new Inbox<{ name: string; payload: any }>();

  constructor(
    readonly options,
    readonly line: Line,
  ) {
    this.client = new AutopilotClient(options);
    for (const name of EVENT_NAMES) {
      this.client.on(name, (payload) => this.#events.add({ name, payload }));
    }
  }

  get texts() {
    return this.client.getMessages().map(({ content }) => content);
  }

  /** The payload of the first such event that no earlier call has taken. */
  async next(wanted: string, matches = (payload): unknown => payload) {
    const found = this.#events.next(({ name, payload }) => name === wanted && matches(payload));
    return (await found).payload;
  }

  all(wanted: string) {
    return this.#events.all.filter(({ name }) => name === wanted).map(({ payload }) => payload);
  }

  /** The names of the events so far, in order. */
  order(pattern = /./) {
    return this.#events.all.map(({ name }) => name).filter((name) => pattern.test(name));
  }

  forgetEvents() {
    this.#events = new Inbox();
  }

  /** Registers a function that runs unasked, unless `fields` say otherwise. */
  offer(name: string, handler: (...given) => unknown = () => 'ok', fields = {}) {
    const parameters = { type: 'object' };
    const declared = { name, description: `Does ${name}.`, parameters, sensitive: false };
    return this.client.registerFunction({ ...declared, handler, ...fields });
  }
}

export class Stage {
  gateway: WireGateway;
  proxy: Proxy;
  /** Shared by the tabs, as one browser's localStorage is. */
  readonly storage = new MemoryStorage();
  readonly #tabs: Tab[] = [];
  readonly #clock = install({
    now: Date.now(),
    toFake: ['setTimeout', 'clearTimeout', 'Date', 'performance'],
  });

  static async start(t: TestContext, options = {}) {
    const stage = new Stage();
    t.after(() => {
      for (const { client } of stage.#tabs) client.disconnect();
      stage.proxy.close();
    });
    stage.gateway = await WireGateway.start(t, { identitySecret: IDENTITY_SECRET, ...options });
    t.after(() => stage.#clock.uninstall());
    stage.proxy = await Proxy.start(() => stage.gateway.url);
    return stage;
  }

  /** A client that has not connected yet. */
  tab(options = {}) {
    const line = new Line(() => this.gateway.url);
    const usual = {
      server: this.proxy.url,
      widgetKey: WIDGET_KEY,
      storage: this.storage,
      tabStorage: new MemoryStorage(),
      WebSocket: line.WebSocket,
    };
    const tab = new Tab({ ...usual, ...options }, line);
    this.#tabs.push(tab);
    return tab;
  }

  async connected(options = {}) {
    const tab = this.tab(options);
    await tab.client.connect();
    return tab;
  }

  /** Closes a page, and gives the next one in its tab, not yet connected. */
  reload(tab: Tab) {
    tab.client.disconnect();
    const { storage, tabStorage, identityToken } = tab.options;
    return this.tab({ storage, tabStorage, identityToken });
  }

  /** The model's next step. */
  step() {
    return this.gateway.step();
  }

  /** Sends a message, and has the model's first step make these calls. */
  async call(tab: Tab, ...calls) {
    await tab.client.sendMessage('Go.');
    (await this.step()).call(...calls);
    await this.settle();
  }

  /** One whole turn without calls. Resolves to its step. */
  async chat(tab: Tab, text = 'Hello', reply = 'Hi') {
    await tab.client.sendMessage(text);
    const step = await this.step();
    step.reply(reply);
    await this.settle();
    return step;
  }

  /** Resolves once no frame is on its way on any open socket. */
  async settle() {
    const traffic = () => this.#tabs.reduce((sum, { line }) => sum + line.traffic, 0);
    for (let before = -1; before !== traffic();) {
      before = traffic();
      await new Promise(setImmediate);
      for (const { line } of this.#tabs) await line.roundTrip();
    }
  }

  async pass(milliseconds: number) {
    await this.settle();
    for (let left = milliseconds; left > 0; left -= LONGEST_TICK_MS) {
      await this.#clock.tickAsync(Math.min(left, LONGEST_TICK_MS));
      await this.settle();
    }
  }

  /** Cuts a tab's socket. It stays offline until the clock moves. */
  async cut({ line }: Tab) {
    const closed = once(line.socket, 'close');
    line.socket.terminate();
    await closed;
  }

  /** Lets the first retry come, and resolves once the tab is back. */
  async reconnect(tab: Tab) {
    const back = new Promise((resolve) => tab.client.once('stateSynced', resolve));
    await this.pass(100);
    await back;
    await this.settle();
  }
}
