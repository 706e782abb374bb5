import type { ConversationKey } from '../store/conversation-store.js';
import { Conversation, type Services } from './conversation.js';

interface Slot {
  loading: Promise<Conversation>;
  loaded?: Conversation;
  leases: number;
}

export interface Lease {
  conversation: Conversation;
  release: () => void;
}

/** Keeps a conversation in memory while a page holds it or a turn is open, and only once. */
export class Conversations {
  readonly #slots = new Map<string, Slot>();
  #closed = false;

  constructor(private readonly services: Services) {}

  async lease(key: ConversationKey): Promise<Lease> {
    if (this.#closed) throw new Error('The gateway is shutting down.');
    const slot = this.#slots.get(key.id) ?? this.#load(key);
    slot.leases += 1;
    try {
      slot.loaded = await slot.loading;
    } catch (error) {
      if (this.#slots.get(key.id) === slot) this.#slots.delete(key.id);
      throw error;
    }
    const conversation = slot.loaded;
    return {
      conversation,
      release: () => {
        // Behind any change that is under way, so that no second copy is loaded meanwhile.
        conversation.run(() => (slot.leases -= 1)).catch(() => undefined);
      },
    };
  }

  /** Takes up the turns that were open when the gateway last stopped. */
  async resume(): Promise<void> {
    for (const key of await this.services.store.conversations.withOpenTurns()) {
      (await this.lease(key)).release();
    }
  }

  async close(): Promise<void> {
    this.#closed = true;
    const slots = [...this.#slots.values()];
    await Promise.allSettled(slots.map(async (slot) => (await slot.loading).close()));
  }

  #load(key: ConversationKey): Slot {
    const unloadIfIdle = () => {
      const idle = slot.leases === 0 && slot.loaded?.record.turns.all.length === 0;
      if (idle && this.#slots.get(key.id) === slot) this.#slots.delete(key.id);
    };
    const slot: Slot = { loading: Conversation.load(key, this.services, unloadIfIdle), leases: 0 };
    this.#slots.set(key.id, slot);
    return slot;
  }
}
