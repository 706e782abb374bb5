/** Long enough for a local model to load, or a reasoning one to think in silence. */
const STALL_MS = 120_000;
/** A model can repeat itself without end, and nobody may be there to stop it. */
const LONGEST_REPLY_MS = 600_000;

export class Stalled extends Error {}

/** Cancels a request that goes quiet, or never ends. Its signal's reason is then a `Stalled`. */
export class Watchdog {
  readonly #abort = new AbortController();
  readonly #quiet = this.#failAfter(STALL_MS, 'Nothing came for');
  readonly #endless = this.#failAfter(LONGEST_REPLY_MS, 'The reply had not ended after');
  readonly signal = this.#abort.signal;

  feed(): void {
    this.#quiet.refresh();
  }

  /** Also closes the connection, if a failure has left it open. */
  end(): void {
    clearTimeout(this.#quiet);
    clearTimeout(this.#endless);
    this.#abort.abort();
  }

  #failAfter(milliseconds: number, what: string): NodeJS.Timeout {
    const fail = () => this.#abort.abort(new Stalled(`${what} ${milliseconds / 1000} s.`));
    return setTimeout(fail, milliseconds);
  }
}
