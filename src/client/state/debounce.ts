const QUIET_MS = 50;
/** State that never stops changing is still sent this often. */
const LONGEST_WAIT_MS = 1000;

/** Counts a state's edits, sends them together, and knows which of them the gateway has. */
export class Debounce {
  edits = 0;
  /** Edits up to this one are acknowledged, or refused and undone. */
  settled = 0;
  #timer?: ReturnType<typeof setTimeout>;
  #dueAt?: number;

  constructor(private readonly send: () => void) {}

  get isWaiting(): boolean {
    return this.#dueAt !== undefined;
  }

  edited(): void {
    this.edits += 1;
    this.#dueAt ??= Date.now() + LONGEST_WAIT_MS;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.flush(), Math.min(QUIET_MS, this.#dueAt - Date.now()));
  }

  flush(): void {
    clearTimeout(this.#timer);
    this.#dueAt = undefined;
    this.send();
  }
}
