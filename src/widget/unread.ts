import type { ChatSnapshot } from './session/chat.js';
import { recall, remember } from './tab-memory.js';

/**
 * Counts the replies that were finished after the last message that the visitor saw. Only that
 * message's id is kept, so in another user's or another conversation's transcript nothing is unread.
 */
export class Unread {
  count = 0;
  readonly #key: string;
  #seenId: string | null;

  constructor(chatId: string) {
    this.#key = `${chatId}:seen`;
    this.#seenId = recall(this.#key);
  }

  update({ loaded, messages, unsent }: ChatSnapshot, shown: boolean): void {
    this.count = 0;
    if (!loaded && unsent.length === 0) return;
    const seenAt = shown ? -1 : messages.findLastIndex(({ id }) => id === this.#seenId);
    if (seenAt < 0) {
      // An unsent message keeps its id, and may be answered before the next page has loaded.
      const newest = unsent.at(-1) ?? messages.findLast(({ state }) => state !== 'streaming');
      this.#see(newest?.id ?? null);
      return;
    }
    for (const { role, state, content } of messages.slice(seenAt + 1)) {
      // Whoever writes, in another tab perhaps, has read what came before.
      if (role === 'user') this.count = 0;
      else if (state === 'complete' && content) this.count++;
    }
  }

  #see(id: string | null): void {
    if (id !== this.#seenId) remember(this.#key, id);
    this.#seenId = id;
  }
}
