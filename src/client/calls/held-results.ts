import { Refused } from '../connection/link.js';
import type { Shared } from '../parts.js';
import type { HeldResult } from '../visitor/tab-memory.js';

/** A call has at most two results here: `unknown`, and then its real one. */
const keyOf = ({ callId, result }: HeldResult) => `${callId} ${result.status}`;

/** A result stays in the tab's storage from the moment it exists until the gateway has it. */
export class HeldResults {
  readonly #sending = new Set<string>();

  constructor(private readonly shared: Shared) {}

  get all(): HeldResult[] {
    return this.shared.tab.state.results;
  }

  find(callId: string): HeldResult | undefined {
    return this.all.find((held) => held.callId === callId);
  }

  keep(held: HeldResult): void {
    // A handler that returns as it is aborted has its real result here before its `unknown`.
    const hasRealResult = held.claim !== undefined && this.find(held.callId)?.claim === held.claim;
    if (hasRealResult && held.result.status === 'unknown') return;
    const others = this.all.filter(({ callId }) => callId !== held.callId);
    this.shared.tab.update({ results: [...others, held] });
  }

  async send(held: HeldResult): Promise<void> {
    const { link, tab, events } = this.shared;
    const key = keyOf(held);
    if (this.#sending.has(key)) return;
    this.#sending.add(key);
    try {
      await link.request('result', held);
    } catch (error) {
      if (error instanceof Refused) events.emit('error', { context: 'functionResponse', error });
    }
    this.#sending.delete(key);
    tab.update({ results: this.all.filter((other) => keyOf(other) !== key) });
  }
}
