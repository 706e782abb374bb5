import { html, nothing } from 'lit';
import { icon } from '../icon.js';
import { ALERT, INFO } from './icons.js';
import type { ViewContext } from './view.js';

interface Remedy {
  label: string;
  act: () => void;
}

export function errorView(message: string, hint?: string, ...remedies: Remedy[]) {
  return html`<div part="error" class="error">
    ${icon(ALERT)}
    <div>
      <p dir="auto">${message}</p>
      ${hint ? html`<p class="hint" dir="auto">${hint}</p>` : nothing}
      ${remedies.map(({ act, label }) => html`<button @click=${act}>${label}</button>`)}
    </div>
  </div>`;
}

export function connectionErrorView({ snapshot, text, request }: ViewContext) {
  const error = snapshot.connectionError;
  if (!error) return nothing;
  const act = () => request((chat) => chat.connect());
  return errorView(error.message, error.hint, { label: text.tryAgain, act });
}

export function offlineModelView({ snapshot, text }: ViewContext) {
  if (!snapshot.settings?.offlineModel) return nothing;
  return html`<p class="notice">${icon(INFO)}${text.offlineModel}</p>`;
}
