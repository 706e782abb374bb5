import type { Attachment } from '../protocol/attachments.js';
import type { Decision, FunctionRequest } from './types.js';

/** What the widget adds to a client: a page whose state is read only when a turn needs it. */
export interface PageHost {
  /** Lends the client the page's actions as they are now. */
  lendActions(): void;
  /** Waits for the page to come to rest, then gives the client its actions and context. */
  describePage(signal: AbortSignal): Promise<void>;
  /** Rejects if `assertOffered` throws before the visitor decides. */
  confirm(
    request: FunctionRequest,
    assertOffered: () => void,
    signal: AbortSignal,
  ): Promise<Decision>;
  /** Throws if the page has moved on since the visitor was first asked about this call. */
  assertUnmoved(callId: string): void;
  /** The user has changed, so whatever is kept of the earlier one must go. */
  forgetUser?(): void;
  /** The gateway will not take this message. */
  handBack(text: string, attachments?: readonly Attachment[]): void;
}
