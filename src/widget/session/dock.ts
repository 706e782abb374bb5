import type { Decision } from '../../client/types.js';
import type { Confirmation } from './chat.js';

/** Nothing tells a page that its address has changed, or that a raw registry entry has. */
const RECHECK_MS = 250;

/** The one call that waits for the visitor's decision. */
export class Dock {
  #open?: { confirmation: Confirmation; decide(decision: Decision): void };

  constructor(private readonly onChange: () => void) {}

  get confirmation(): Confirmation | null {
    return this.#open?.confirmation ?? null;
  }

  /** Rejects as soon as `assertStillAsked` throws. */
  async ask(
    confirmation: Confirmation,
    assertStillAsked: () => void,
    signal: AbortSignal,
  ): Promise<Decision> {
    let timer: ReturnType<typeof setInterval> | undefined;
    try {
      return await new Promise<Decision>((resolve, reject) => {
        const recheck = () => Promise.resolve().then(assertStillAsked).catch(reject);
        timer = setInterval(() => void recheck(), RECHECK_MS);
        signal.addEventListener('abort', () => resolve('deny'));
        this.#open = { confirmation, decide: resolve };
        this.onChange();
      });
    } finally {
      clearInterval(timer);
      if (this.#open?.confirmation === confirmation) this.#open = undefined;
      this.onChange();
    }
  }

  deny(): void {
    this.#open?.decide('deny');
  }

  decide(callId: string, decision: Decision): void {
    if (this.#open?.confirmation.callId === callId) this.#open.decide(decision);
  }
}
