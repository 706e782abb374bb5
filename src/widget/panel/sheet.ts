import type { LitElement, ReactiveController } from 'lit';
import { focusedElement } from '../focused-element.js';

const SMALL_SCREEN = '(max-width: 520px), (max-height: 480px)';
const TAB_STOPS = 'button:enabled, textarea';

/** On a small screen a floating panel covers the page, and must fit above the keyboard. */
export class Sheet implements ReactiveController {
  readonly #host: LitElement & { floating: boolean };
  readonly #small = matchMedia(SMALL_SCREEN);
  #listening?: AbortController;

  constructor(host: LitElement & { floating: boolean }) {
    this.#host = host;
    host.addController(this);
  }

  get isSmall(): boolean {
    return this.#small.matches;
  }

  get covers(): boolean {
    return this.#host.floating && this.#small.matches;
  }

  hostConnected(): void {
    this.#listening = new AbortController();
    const { signal } = this.#listening;
    this.#small.addEventListener('change', () => this.#host.requestUpdate(), { signal });
    visualViewport?.addEventListener('resize', this.#fit, { signal });
    visualViewport?.addEventListener('scroll', this.#fit, { signal });
    addEventListener('keyup', this.#catchFocus, { signal });
    this.#fit();
  }

  hostDisconnected(): void {
    this.#listening?.abort();
  }

  /** A keyboard shrinks only the visual viewport. So does pinching, which must not reflow the sheet. */
  readonly #fit = () => {
    const visible = visualViewport && visualViewport.scale < 1.01 ? visualViewport : undefined;
    const { style } = this.#host;
    style.setProperty('--_visible-top', visible ? `${visible.offsetTop}px` : null);
    style.setProperty('--_visible-height', visible ? `${visible.height}px` : null);
  };

  /** A sheet that came without the focus takes it once Tab has put it out of sight. */
  readonly #catchFocus = ({ key }: KeyboardEvent) => {
    const focused = key === 'Tab' && this.covers && focusedElement();
    if (!focused) return;
    const { x, y, width, height } = focused.getBoundingClientRect();
    const root = focused.getRootNode() as Document | ShadowRoot;
    const onTop = root.elementFromPoint(x + width / 2, y + height / 2);
    // A banner or a dialog may lie above the sheet.
    if (!onTop || onTop.shadowRoot?.contains(this.#host)) this.#host.focus();
  };

  /** Tab goes round inside the sheet, since the page behind it cannot be seen. */
  keepFocusInside(event: KeyboardEvent): void {
    if (!this.covers) return;
    const stops = [...this.#host.renderRoot.querySelectorAll<HTMLElement>(TAB_STOPS)].filter(
      (stop) => stop.offsetParent,
    );
    if (event.shiftKey) stops.reverse();
    const fromPanel = event.shiftKey && event.target === event.currentTarget;
    if (event.target !== stops.at(-1) && !fromPanel) return;
    event.preventDefault();
    stops[0]?.focus();
  }
}
