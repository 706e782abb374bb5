/** A download or a 204 starts like any navigation, and nothing says that the page has stayed. */
const STAYED_AFTER_MS = 8000;

/** Tells whether the page is being replaced. Both events fire as the navigation starts. */
export class NavigationWatch {
  #leavingUntil = 0;
  #listening?: AbortController;

  get isLeaving(): boolean {
    return Date.now() < this.#leavingUntil;
  }

  /** Only during this tab's turn: a `beforeunload` listener keeps a page out of Firefox's cache. */
  setActive(active: boolean): void {
    if (active === (this.#listening !== undefined)) return;
    this.#listening?.abort();
    this.#listening = active ? new AbortController() : undefined;
    this.#leavingUntil = 0;
    if (this.#listening) this.#listen({ signal: this.#listening.signal });
  }

  #listen(options: { signal: AbortSignal }): void {
    const leave = () => (this.#leavingUntil = Date.now() + STAYED_AFTER_MS);
    const stay = () => (this.#leavingUntil = 0);
    addEventListener('beforeunload', () => void leave(), options);
    addEventListener('pageshow', stay, options);

    // Safari on iOS has no `beforeunload`.
    const { navigation } = globalThis as { navigation?: EventTarget };
    const onNavigate = (event: Event) => {
      const { destination, downloadRequest } = event as NavigateEvent;
      if (!destination.sameDocument && downloadRequest === null) leave();
    };
    navigation?.addEventListener('navigate', onNavigate, options);
    // A router has taken the navigation over, or it was cancelled.
    navigation?.addEventListener('currententrychange', stay, options);
    navigation?.addEventListener('navigateerror', stay, options);
  }
}
