/** What the tab's next page must take up: an `open` panel, or a closed one that is `busy` with a turn or an unread reply. */
export type Resumable = 'open' | 'busy' | null;

const keyOf = (name: string) => `appilot:panel:${name}`;

export function recall(name: string): string | null {
  try {
    return sessionStorage.getItem(keyOf(name));
  } catch {
    return null;
  }
}

export function remember(name: string, value: string | null): void {
  try {
    if (value) sessionStorage.setItem(keyOf(name), value);
    else sessionStorage.removeItem(keyOf(name));
  } catch {
    // Storage is blocked. The chat works, but the next page starts closed.
  }
}
