import type { RefusalKind } from '../protocol/admission.js';

export type ConnectionErrorKind = 'network' | RefusalKind;

interface Details {
  kind: ConnectionErrorKind;
  message: string;
  hint: string;
  url: string;
  status?: number;
  cause?: unknown;
}

export class AutopilotConnectionError extends Error {
  override readonly name = 'AutopilotConnectionError';
  readonly kind: ConnectionErrorKind;
  /** What to change. */
  readonly hint: string;
  readonly url: string;
  /** The HTTP status, where there was one. */
  readonly status?: number;

  constructor({ kind, message, hint, url, status, cause }: Details) {
    super(message, { cause });
    this.kind = kind;
    this.hint = hint;
    this.url = url;
    this.status = status;
  }

  /** Whether waiting can mend it. If not, the client has stopped trying. */
  get retryable(): boolean {
    return this.kind === 'network' || this.kind === 'server' || this.kind === 'rate_limit';
  }
}
