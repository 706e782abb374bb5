import type { ReactiveController } from 'lit';
import type { FeatureHost } from '../../panel/view.js';

/** Longer than a double click, so that a click meant for something else cannot allow a call. */
const DELAY_MS = 500;

/** Counts from when a call's dock comes into view, so afresh when the panel is reopened. */
export class AllowDelay implements ReactiveController {
  passed = false;
  readonly #host: FeatureHost;
  #callId?: string;
  #timer?: ReturnType<typeof setTimeout>;

  constructor(host: FeatureHost) {
    this.#host = host;
    host.addController(this);
  }

  hostUpdate(): void {
    const host = this.#host;
    const callId = host.open ? host.view.snapshot.confirmation?.callId : undefined;
    if (callId === this.#callId) return;
    this.#callId = callId;
    this.passed = false;
    clearTimeout(this.#timer);
    if (callId === undefined) return;
    this.#timer = setTimeout(() => {
      this.passed = true;
      host.requestUpdate();
    }, DELAY_MS);
  }
}
