import { html, LitElement, nothing, type PropertyDeclarations } from 'lit';
import type { ChatSnapshot } from '../session/chat.js';
import type { WidgetStrings } from '../strings.js';
import { activityStyles } from './activity.styles.js';
import { AllowDelay } from './allow-delay.js';
import { Announcer } from './announcer.js';
import { composerView, isComposing } from './composer.js';
import { composerStyles } from './composer.styles.js';
import { controlStyles } from './controls.styles.js';
import { dockView } from './dock.js';
import { dockStyles } from './dock.styles.js';
import { headerView } from './header.js';
import { headerStyles } from './header.styles.js';
import { logView } from './log.js';
import { logStyles } from './log.styles.js';
import { messageStyles } from './message.styles.js';
import { connectionErrorView, errorView, offlineModelView } from './notices.js';
import { noticeStyles } from './notices.styles.js';
import { panelStyles } from './panel.styles.js';
import { questionStyles } from './question.styles.js';
import { ScrollPin } from './scroll-pin.js';
import { Sheet } from './sheet.js';
import type { PanelRequests, ViewContext } from './view.js';

export const PANEL_PARTS =
  'panel,header,log,message,user-message,assistant-message,activity,question,dock,allow,deny,input,send,stop,suggestion,error';

/**
 * Draws a chat's snapshot and passes on what the visitor asks for. It knows no client.
 *
 * @fires close - The visitor wants a floating panel closed.
 */
export class AppilotPanel extends LitElement {
  static override styles = [
    controlStyles,
    panelStyles,
    headerStyles,
    logStyles,
    messageStyles,
    activityStyles,
    questionStyles,
    noticeStyles,
    dockStyles,
    composerStyles,
  ];

  static override properties: PropertyDeclarations = {
    open: { attribute: false },
    floating: { attribute: false },
    snapshot: { attribute: false },
    requests: { attribute: false },
    text: { attribute: false },
    suggestions: { attribute: false },
  };

  open = true;
  floating = false;
  snapshot!: ChatSnapshot;
  requests!: PanelRequests;
  text!: WidgetStrings;
  suggestions: readonly string[] = [];

  readonly #allowDelay = new AllowDelay(this);
  readonly #announcer = new Announcer(this);
  readonly #pin = new ScrollPin(this);
  readonly #sheet = new Sheet(this);
  /** Why the last request failed. */
  #problem = '';

  /** On a touch screen the composer would raise the keyboard over what there is to read. */
  override focus(): void {
    this.#focusOn(matchMedia('(pointer: coarse)').matches ? '.panel' : 'textarea');
  }

  #focusOn(selector: string): void {
    this.renderRoot.querySelector<HTMLElement>(selector)?.focus({ preventScroll: true });
  }

  readonly #request: ViewContext['request'] = (make) => {
    this.#showProblem('');
    new Promise((resolve) => resolve(make(this.requests))).catch((error: unknown) =>
      this.#showProblem(error instanceof Error ? error.message : String(error)),
    );
  };

  #showProblem(problem: string): void {
    this.#problem = problem;
    this.#announcer.say(problem);
    this.requestUpdate();
  }

  readonly #close = () => this.dispatchEvent(new Event('close'));

  /** The page sees our keys as coming from a plain element, so its shortcuts would fire. */
  readonly #onKey = (event: KeyboardEvent) => {
    event.stopPropagation();
    if (event.type !== 'keydown') return;
    if (event.key === 'Tab') this.#sheet.keepFocusInside(event);
    if (event.key === 'Escape' && this.floating && !isComposing(event)) {
      event.preventDefault();
      this.#close();
    }
  };

  protected override update(changed: Map<PropertyKey, unknown>): void {
    const focused = this.shadowRoot?.activeElement;
    super.update(changed);
    if (!focused || focused.isConnected) return;
    // The control that had the focus is gone, and the focus would fall back to the page.
    const next = focused.closest('.question') && this.snapshot.prompts.length > 0;
    if (next) this.#focusOn('.question');
    else this.focus();
  }

  protected override render() {
    const { snapshot, text, floating } = this;
    const view: ViewContext = { snapshot, text, request: this.#request };
    const covers = this.#sheet.covers;
    return html`<section
        part="panel"
        class="panel ${floating ? (covers ? 'sheet' : 'floating') : 'inline'}"
        role=${floating ? 'dialog' : 'region'}
        aria-modal=${covers || nothing}
        aria-labelledby="heading"
        tabindex="-1"
        ?hidden=${!this.open}
        @keydown=${this.#onKey}
        @keypress=${this.#onKey}
        @keyup=${this.#onKey}
      >
        ${headerView(view, floating ? this.#close : undefined)} ${offlineModelView(view)}
        ${logView(view, this.suggestions, this.#pin)} ${connectionErrorView(view)}
        ${this.#problem ? errorView(this.#problem) : nothing}
        ${dockView(view, this.#allowDelay.passed)} ${composerView(view)}
      </section>
      <div class="announcer unseen" aria-live="polite"></div>`;
  }
}
