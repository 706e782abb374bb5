import type { RecordPage } from '../../protocol/channel.js';
import { OpenTurns } from '../../protocol/open-turns.js';
import type { Entry, EntryBody } from '../../protocol/record.js';
import type { ConversationKey } from '../store/conversation-store.js';
import type { Annex } from '../store/entry-store.js';
import type { Store } from '../store/store.js';

/** An entry before it has its place. */
export type Draft = EntryBody & { turnId: string; annex?: Annex };

/** A conversation's record. Nothing is believed or sent until it is stored. */
export class ConversationRecord {
  readonly turns = new OpenTurns();
  lastSeq = 0;

  constructor(
    private readonly key: ConversationKey,
    private readonly store: Store,
    private readonly onStored: (entries: Entry[]) => void,
  ) {}

  async restore(lastSeq: number, openFrom: number | null): Promise<void> {
    this.lastSeq = lastSeq;
    if (openFrom === null) return;
    for (const entry of await this.after(openFrom - 1)) this.turns.apply(entry);
  }

  async after(seq: number): Promise<Entry[]> {
    return seq >= this.lastSeq ? [] : this.store.entries.after(this.key.id, seq);
  }

  /** The turns of the last `count` messages before `before`, retries included, and every open one. */
  async page(count: number, before = this.lastSeq + 1): Promise<RecordPage> {
    const { id } = this.key;
    const { turns, entries } = this.store;
    let from = await turns.messageBefore(id, before - 1, count);
    const [oldestOpen] = this.turns.all;
    if (oldestOpen && oldestOpen.seq < from)
      from = await turns.messageBefore(id, oldestOpen.seq, 1);
    return {
      entries: await entries.ofTurns(id, from, before),
      earlier: from > 1 ? from : undefined,
    };
  }

  /** Callers take turns: see `Conversation.run`. */
  async append(...drafts: Draft[]): Promise<void> {
    if (drafts.length === 0) return;
    const at = Date.now();
    const added = drafts.map(({ annex, ...body }, index) => ({
      entry: { ...body, seq: this.lastSeq + index + 1, at },
      annex,
    }));
    const entries = added.map(({ entry }) => entry);

    await this.store.entries.append(this.key, added, this.#openFromAfter(entries));
    this.lastSeq += entries.length;
    for (const entry of entries) this.turns.apply(entry);
    this.onStored(entries);
  }

  #openFromAfter(entries: Entry[]): number | null {
    const beginnings = new Map(this.turns.all.map(({ id, seq }) => [id, seq]));
    for (const { type, turnId, seq } of entries) {
      if (type === 'turn_queued') beginnings.set(turnId, seq);
      if (type === 'turn_ended') beginnings.delete(turnId);
    }
    return beginnings.size > 0 ? Math.min(...beginnings.values()) : null;
  }
}
