import type { Model, StepOutput, StepRequest } from '../models/step.js';

/** Each message costs a page a layout and a paint. This long, text still shows within 80 ms. */
const COALESCE_MS = 50;
/** A crash loses at most this much of a reply, which is then shown as cut and can be retried. */
const CHECKPOINT_MS = 1000;

export type StepEnding = { output: StepOutput } | { error: unknown };

interface Listeners {
  sendText(text: string): void;
  /** There is something for the turn loop to store. */
  wake(): void;
}

/** A model's step while it streams. It stores nothing: the turn loop looks at it when woken. */
export class LiveStep {
  text = '';
  ending?: StepEnding;
  readonly startedAt = Date.now();
  readonly #abort = new AbortController();
  /** How much of the text clients have, or undefined while they may not have any. */
  #sent?: number;
  #pause?: NodeJS.Timeout;
  #checkpointAt = this.startedAt + CHECKPOINT_MS;

  constructor(
    readonly messageId: string,
    private readonly listeners: Listeners,
  ) {}

  get sentText(): string | undefined {
    return this.#sent === undefined ? undefined : this.text.slice(0, this.#sent);
  }

  get awaitsRelease(): boolean {
    return this.#sent === undefined && this.text !== '';
  }

  async run(model: Model, request: Omit<StepRequest, 'signal' | 'onText'>): Promise<void> {
    const { signal } = this.#abort;
    try {
      const output = await model.step({ ...request, signal, onText: (text) => this.#add(text) });
      this.ending ??= { output };
    } catch (error) {
      this.ending ??= { error };
    }
    clearTimeout(this.#pause);
    if (!signal.aborted) this.listeners.wake();
  }

  /** The reply has its place in the record, so its text may flow. */
  release(): void {
    this.#sent = 0;
    this.#flush();
  }

  /** True at most once in each checkpoint period. */
  takeCheckpoint(): boolean {
    if (Date.now() < this.#checkpointAt) return false;
    this.#checkpointAt = Date.now() + CHECKPOINT_MS;
    return true;
  }

  abort(): void {
    clearTimeout(this.#pause);
    this.#abort.abort();
  }

  #add(text: string): void {
    if (!text || this.#abort.signal.aborted) return;
    const isFirst = this.text === '';
    this.text += text;
    if (isFirst) this.listeners.wake();
    else if (!this.#pause) this.#flush();
  }

  /** Sends at once after a quiet spell, and then at most once in each period. */
  #flush(): void {
    this.#pause = undefined;
    if (this.#sent === undefined || this.#sent === this.text.length) return;
    if (this.#abort.signal.aborted) return;
    this.listeners.sendText(this.text.slice(this.#sent));
    this.#sent = this.text.length;
    if (this.ending) return;
    this.#pause = setTimeout(() => this.#flush(), COALESCE_MS);
    if (Date.now() >= this.#checkpointAt) this.listeners.wake();
  }
}
