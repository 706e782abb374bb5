import type { Chat, ChatOptions } from './session/chat.js';
import { createChat } from './session/create-chat.js';
import { Unread } from './unread.js';

interface Holder {
  readonly shown: boolean;
}

export interface PooledChat {
  readonly chat: Chat;
  readonly unread: Unread;
  /** The elements in the document that show it. */
  readonly holders: Set<Holder>;
  identityToken: ChatOptions['identityToken'];
  connected: boolean;
}

const pool = new Map<string, PooledChat>();

/** A page has one chat for each widget, so an element that replaces another goes on with its turn. */
export function pooledChat(id: string, options: ChatOptions): PooledChat {
  const pooled = pool.get(id) ?? {
    chat: createChat(options),
    unread: new Unread(id),
    holders: new Set(),
    identityToken: options.identityToken,
    connected: false,
  };
  pool.set(id, pooled);
  return pooled;
}

export function release(pooled: PooledChat, holder: Holder): void {
  pooled.holders.delete(holder);
  // A move or a re-render brings a holder back within the same task.
  setTimeout(() => {
    if (pooled.holders.size > 0 || !pooled.connected) return;
    pooled.connected = false;
    pooled.chat.disconnect();
  });
}
