import type { AutopilotClientEvents, EventName, Listener } from './events.js';

interface Subscription {
  listener: Listener<never>;
  once: boolean;
}

/**
 * Delivers events strictly in order. One that a listener causes waits for those before it, so a
 * listener may call any method of the client without another one seeing effect before cause.
 */
export class Emitter {
  readonly #subscriptions = new Map<EventName, Set<Subscription>>();
  readonly #waiting: [EventName, unknown][] = [];
  #held = false;

  /** `onChange` runs after each run of events, and after each batch. */
  constructor(private readonly onChange: () => void) {}

  on<Name extends EventName>(name: Name, listener: Listener<Name>, once = false): () => void {
    const subscriptions = this.#subscriptions.get(name) ?? new Set();
    const subscription = { listener, once };
    this.#subscriptions.set(name, subscriptions.add(subscription));
    return () => void subscriptions.delete(subscription);
  }

  off<Name extends EventName>(name: Name, listener: Listener<Name>): void {
    const subscriptions = this.#subscriptions.get(name);
    for (const subscription of subscriptions ?? []) {
      if (subscription.listener === listener) subscriptions?.delete(subscription);
    }
  }

  emit<Name extends EventName>(name: Name, payload: AutopilotClientEvents[Name]): void {
    this.batch(() => this.#waiting.push([name, payload]));
  }

  /** Holds events back until the change is whole, so that no listener sees half of it. */
  batch(change: () => unknown): void {
    if (this.#held) return void change();
    this.#held = true;
    try {
      change();
    } finally {
      // The loop also reaches the events that are added while it runs.
      for (const [name, payload] of this.#waiting) this.#deliver(name, payload);
      this.#waiting.length = 0;
      this.#held = false;
      this.onChange();
    }
  }

  #deliver(name: EventName, payload: unknown): void {
    const subscriptions = this.#subscriptions.get(name) ?? new Set();
    for (const subscription of [...subscriptions]) {
      if (!subscriptions.has(subscription)) continue;
      if (subscription.once) subscriptions.delete(subscription);
      const report = (error: unknown) =>
        console.error(`Appilot: a "${name}" listener threw.`, error);
      try {
        const returned = subscription.listener(payload as never);
        if (returned instanceof Promise) returned.catch(report);
      } catch (error) {
        report(error);
      }
    }
  }
}
