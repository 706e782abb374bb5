import type { OpenTurn } from '../../protocol/open-turns.js';
import type { Conversation } from '../conversation/conversation.js';
import { ServedCall, type CallParts, type PageCall } from './served-call.js';

/** Does what the running turn needs from this tab. It decides from the record, after each change. */
export class TurnService {
  #serving?: ServedCall;
  #left = new AbortController();
  #describing?: { turnId: string; cancel: AbortController };

  constructor(private readonly parts: CallParts) {}

  review(conversation: Conversation): void {
    const { ownTurn, turns } = conversation;
    const current = turns.currentCall;
    const call = ownTurn && current?.wait?.on === 'page' ? (current as PageCall) : undefined;

    const serving = this.#serving;
    if (serving && (serving.call !== current || this.#isOvertaken(serving, call))) {
      serving.end();
      this.#serving = undefined;
    }
    if (call && !this.#serving) this.#serve(call);
    else this.#describePage(ownTurn, call);

    for (const held of this.parts.results.all) {
      if (held.callId !== current?.id) void this.parts.results.send(held);
    }
  }

  /** The gateway may have restarted, and forgotten that the page was ready. */
  rejoined(): void {
    this.#describing?.cancel.abort();
    this.#describing = undefined;
  }

  stop(): void {
    if (this.#serving) this.#serving.stopping = true;
  }

  leave(): void {
    this.rejoined();
    this.#left.abort();
    this.#left = new AbortController();
    this.#serving?.end();
    this.#serving = undefined;
  }

  /** While this page was away or asleep, another one took the tab, or the call. */
  #isOvertaken({ committed, call: { id } }: ServedCall, call: PageCall | undefined): boolean {
    if (committed) return false;
    return !call || call.claimedAt !== undefined || this.parts.results.find(id) !== undefined;
  }

  #serve(call: PageCall): void {
    this.#serving = new ServedCall(call, this.parts, this.#left.signal);
    void this.#serving.serve();
  }

  /** Once for each turn and join: before the first step, or as the turn's new page. */
  #describePage(turn: OpenTurn | undefined, call: PageCall | undefined): void {
    if (this.#describing?.turnId === turn?.id) return;
    this.rejoined();
    if (!turn?.prepare || call) return;

    const { gate, link } = this.parts;
    const cancel = new AbortController();
    this.#describing = { turnId: turn.id, cancel };
    gate
      .open(cancel.signal)
      .then(async () => {
        if (cancel.signal.aborted || turn.steps > 0) return;
        await link.request('ready', { turnId: turn.id }, cancel.signal);
      })
      // The gateway goes on without it after a while.
      .catch(() => undefined);
  }
}
