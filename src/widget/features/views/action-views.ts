import { html, nothing, type ReactiveController } from 'lit';
import type { ConversationCall } from '../../../client/types.js';
import type { FeatureHost } from '../../panel/view.js';
import type { ResultView } from '../../session/chat.js';
import { actionViewStyles } from './action-views.styles.js';
import { lendToPage } from './light-dom.js';

export type ViewKind = 'confirmation' | 'result';

interface Wanted {
  action: string;
  draw(signal: AbortSignal): unknown;
}

interface Shown {
  life: AbortController;
  /** Absent until the action has given a node, and for good if it gives none. */
  slot?: string;
}

/** Shows the nodes that actions draw of their own calls, and tells them when those are gone. */
export default class ActionViews implements ReactiveController {
  static styles = actionViewStyles;

  readonly #host: FeatureHost;
  readonly #shown = new Map<string, Shown>();

  constructor(host: FeatureHost) {
    this.#host = host;
    host.addController(this);
  }

  view(kind: ViewKind, callId: string) {
    const slot = this.#shown.get(`${kind} ${callId}`)?.slot;
    if (!slot) return nothing;
    return kind === 'result'
      ? html`<div part="result-view" class="action-view"><slot name=${slot}></slot></div>`
      : html`<div part="confirmation-view" class="action-view" tabindex="0">
          <slot name=${slot}></slot>
        </div>`;
  }

  hostConnected(): void {
    this.#host.requestUpdate();
  }

  /** A move in the DOM connects the panel again at once, and its views go on as they were. */
  hostDisconnected(): void {
    queueMicrotask(() => this.hostUpdated());
  }

  hostUpdated(): void {
    const wanted = this.#wanted();
    for (const [key, { life }] of this.#shown) {
      if (wanted.has(key)) continue;
      this.#shown.delete(key);
      life.abort();
    }
    for (const [key, view] of wanted) if (!this.#shown.has(key)) void this.#show(key, view);
  }

  #wanted(): Map<string, Wanted> {
    const wanted = new Map<string, Wanted>();
    if (!this.#host.isConnected) return wanted;
    const { confirmation, messages, resultViews } = this.#host.view.snapshot;
    if (confirmation?.view) {
      const { callId, name, view } = confirmation;
      wanted.set(`confirmation ${callId}`, { action: name, draw: view });
    }
    for (const call of messages.flatMap(({ calls }) => calls)) {
      const view = resultViews.get(call.name);
      // Half of a result's JSON is not what the view was written for.
      if (!view || call.status !== 'success' || call.result?.truncated) continue;
      const draw = (signal: AbortSignal) => drawResult(view, call, signal);
      wanted.set(`result ${call.id}`, { action: call.name, draw });
    }
    return wanted;
  }

  async #show(key: string, { action, draw }: Wanted): Promise<void> {
    const shown: Shown = { life: new AbortController() };
    const { signal } = shown.life;
    this.#shown.set(key, shown);
    try {
      const node = await draw(signal);
      if (signal.aborted) return;
      if (node != null) shown.slot = lendToPage(node, this.#host, signal);
    } catch (error) {
      if (!signal.aborted) console.warn(`Appilot: a view of "${action}" failed.`, error);
    }
    if (shown.slot) this.#host.view.features.redraw();
    else shown.life.abort();
  }
}

/** Draws from what is stored, so that a view is given the same after a reload. */
async function drawResult(view: ResultView, call: ConversationCall, signal: AbortSignal) {
  const checked = await view.check(structuredClone(call.arguments));
  if ('problem' in checked) throw new Error(`The arguments no longer fit: ${checked.problem}`);
  signal.throwIfAborted();
  const options = { args: checked.value, callId: call.id, signal };
  return view.resultView?.(parsed(call.result?.content ?? ''), options);
}

function parsed(content: string): unknown {
  try {
    return JSON.parse(content);
  } catch {
    return content;
  }
}
