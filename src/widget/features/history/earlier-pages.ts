import type { ReactiveController } from 'lit';
import type { FeatureHost } from '../../panel/view.js';

/** The next page is asked for this far from the top, so that it is mostly there in time. */
const LOOK_AHEAD_PX = 400;

/** Loads earlier messages as the visitor nears the top, and keeps what they read where it is. */
export default class EarlierPages implements ReactiveController {
  readonly #host: FeatureHost;
  readonly #log: HTMLElement;
  /** The conversations for which a page is on its way, and for which the last one failed. */
  #loadingIn?: string;
  #failedIn?: string;
  #firstId?: string;
  #anchor?: { element: Element; top: number; hadFocus: boolean };

  constructor(host: FeatureHost) {
    this.#host = host;
    this.#log = host.renderRoot.querySelector('.log') as HTMLElement;
    this.#firstId = host.view.snapshot.messages[0]?.id;
    host.addController(this);
    this.#log.addEventListener('scroll', this.#loadIfNear);
    this.#loadIfNear();
  }

  get isLoading(): boolean {
    return this.#loadingIn === this.#conversation;
  }

  get #conversation(): string {
    return this.#host.view.snapshot.conversationId ?? '';
  }

  readonly load = async (): Promise<void> => {
    if (this.isLoading) return;
    const host = this.#host;
    const conversation = (this.#loadingIn = this.#conversation);
    if (this.#failedIn === conversation) host.view.complain('');
    this.#failedIn = undefined;
    host.requestUpdate();
    try {
      await host.requests.loadEarlier();
    } catch {
      this.#failedIn = conversation;
      const { complain, text } = host.view;
      if (conversation === this.#conversation) complain(text.earlierFailed, () => void this.load());
    }
    if (this.#loadingIn === conversation) this.#loadingIn = undefined;
    host.requestUpdate();
  };

  readonly #loadIfNear = () => {
    const { hasEarlier } = this.#host.view.snapshot;
    // After a failure only the visitor asks again, or every step of a scroll would.
    if (!hasEarlier || this.#failedIn === this.#conversation) return;
    const { scrollTop, scrollHeight, clientHeight } = this.#log;
    const atEnd = scrollTop + clientHeight >= scrollHeight - 1;
    if (scrollTop < LOOK_AHEAD_PX && !atEnd) void this.load();
  };

  hostUpdate(): void {
    const firstId = this.#host.view.snapshot.messages[0]?.id;
    if (firstId === this.#firstId) return;
    this.#firstId = firstId;
    const element = this.#log.querySelector('[part~=message]:not([hidden])');
    const hadFocus = this.#log.querySelector('.earlier:focus') !== null;
    if (element) this.#anchor = { element, top: element.getBoundingClientRect().top, hadFocus };
  }

  /** Browsers anchor the scroll position too, but not at the very top, and not Safari. */
  hostUpdated(): void {
    const anchor = this.#anchor;
    this.#anchor = undefined;
    if (!anchor?.element.isConnected) return;
    const shift = anchor.element.getBoundingClientRect().top - anchor.top;
    this.#log.scrollTop += shift;
    // The button has moved out of sight, and the arrow keys now read on upwards.
    if (anchor.hadFocus) this.#log.focus({ preventScroll: true });
  }
}
