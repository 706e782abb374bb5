import { TOKEN_SUBPROTOCOL } from '../../protocol/admission.js';

const CONNECTING = 0;
const CLOSED = 3;
/** A request or a handshake that hangs would otherwise hold up every later attempt. */
const ATTEMPT_TIMEOUT_MS = 15_000;

export interface Attempt {
  /** Resolves to the socket's token. */
  admit(signal: AbortSignal): Promise<string>;
  open(protocols: string[]): WebSocket;
  /** `cause` is absent if the socket's handshake failed, of which a browser tells nothing. */
  onFailure(stage: 'admission' | 'socket', cause?: unknown): void;
}

/**
 * A transport for Phoenix that asks for admission and then opens the WebSocket. To Phoenix the
 * two are one attempt, so its timers are the only ones that retry.
 */
export class AdmittedSocket {
  onopen?: () => void;
  onmessage?: (event: MessageEvent) => void;
  onclose?: (event: object) => void;
  #socket?: WebSocket;
  #opened = false;
  readonly #ended = new AbortController();
  readonly #timer = setTimeout(() => this.#fail(), ATTEMPT_TIMEOUT_MS);

  constructor(private readonly attempt: Attempt) {
    // Phoenix sets its handlers once the constructor has returned.
    Promise.resolve()
      .then(() => this.#connect())
      .catch((error: unknown) => this.#fail(error));
  }

  get readyState(): number {
    if (this.#ended.signal.aborted) return CLOSED;
    return this.#opened && this.#socket ? this.#socket.readyState : CONNECTING;
  }

  send(text: string): void {
    this.#socket?.send(text);
  }

  /** Ends at once for Phoenix: a dead network would never finish the closing handshake. */
  close(code?: number, reason?: string): void {
    if (this.#ended.signal.aborted) return;
    this.#ended.abort();
    clearTimeout(this.#timer);
    this.#socket?.close(code ?? 1000, reason);
    this.onclose?.({});
  }

  async #connect(): Promise<void> {
    const { signal } = this.#ended;
    signal.throwIfAborted();
    const token = await this.attempt.admit(signal);
    signal.throwIfAborted();

    const carrier = TOKEN_SUBPROTOCOL + btoa(token).replaceAll('=', '');
    const socket = (this.#socket = this.attempt.open(['phoenix', carrier]));
    socket.onopen = () => {
      if (signal.aborted) return;
      clearTimeout(this.#timer);
      this.#opened = true;
      this.onopen?.();
    };
    socket.onmessage = (event) => {
      if (!signal.aborted) this.onmessage?.(event);
    };
    socket.onclose = socket.onerror = () => (this.#opened ? this.close() : this.#fail());
  }

  #fail(cause?: unknown): void {
    if (this.#ended.signal.aborted) return;
    this.attempt.onFailure(this.#socket ? 'socket' : 'admission', cause);
    this.close();
  }
}
