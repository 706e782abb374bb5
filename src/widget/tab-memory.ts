/** What the tab's next page must take up: an `open` panel, or a closed one that is `busy` with a turn. */
export type Resumable = 'open' | 'busy' | null;

const keyOf = (chatId: string) => `appilot:panel:${chatId}`;

export function recall(chatId: string): Resumable {
  try {
    return sessionStorage.getItem(keyOf(chatId)) as Resumable;
  } catch {
    return null;
  }
}

export function remember(chatId: string, state: Resumable): void {
  try {
    if (state) sessionStorage.setItem(keyOf(chatId), state);
    else sessionStorage.removeItem(keyOf(chatId));
  } catch {
    // Storage is blocked. The chat works, but the next page starts closed.
  }
}
