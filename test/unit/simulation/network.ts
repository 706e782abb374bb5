// What lies between the pages and the gateway.
import type { Page, Tab } from './page.js';
import { Wire } from './wire.js';
import type { World } from './world.js';

export const CUTS = ['both told', 'page told', 'gateway told', 'silent', 'up', 'down'] as const;

export class Network {
  readonly wires: Wire[] = [];
  readonly #offlineUntil = new Map<Tab, number>();

  constructor(
    private readonly world: World,
    private readonly slowestMs: number,
  ) {}

  latency() {
    return 1 + this.world.dice.below(this.slowestMs);
  }

  reaches({ tab }: Page) {
    return this.world.gateway.listening && Date.now() >= (this.#offlineUntil.get(tab) ?? 0);
  }

  wiresOf(page: Page) {
    return this.wires.filter((wire) => wire.page === page);
  }

  /** The client's `WebSocket` option. */
  socketClassFor(page: Page) {
    const { world, wires } = this;
    return class extends Wire {
      constructor(_url: string, protocols: string[]) {
        super(world, page, protocols);
        wires.push(this);
      }
    };
  }

  /** A request that meets a dying gateway is never answered. */
  fetch(page: Page, url: string, { signal, ...request }: RequestInit) {
    const { core, program } = this.world.gateway;
    return new Promise((resolve, reject) => {
      const answer = (settle: () => void) => page.program.after(this.latency(), settle);
      signal?.addEventListener('abort', () => reject(signal.reason));
      if (!this.reaches(page)) return answer(() => reject(new TypeError('fetch failed')));
      program.after(this.latency(), async () => {
        const response = await core.app.request(url, request);
        if (program.alive) answer(() => resolve(response));
      });
    });
  }

  /** `up` and `down` leave the connection half open: the other direction still works. */
  cut(page: Page, how: (typeof CUTS)[number]) {
    for (const wire of this.wiresOf(page)) {
      if (how !== 'down') wire.up.break();
      if (how !== 'up') wire.down.break();
      if (how === 'both told' || how === 'page told') wire.resetPage();
      if (how === 'both told' || how === 'gateway told') wire.resetGateway();
    }
  }

  takeOffline(tab: Tab, ms: number) {
    this.#offlineUntil.set(tab, Date.now() + ms);
  }

  /** New connections work again. Broken ones stay broken, for their ends to find out. */
  heal() {
    this.#offlineUntil.clear();
    for (const { up, down } of this.wires) for (const pipe of [up, down]) pipe.stall(0);
  }
}
