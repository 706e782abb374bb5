import { html, nothing } from 'lit';
import { icon } from '../icon.js';
import { DEFAULT_STRINGS, type WidgetStrings } from '../strings.js';
import { ALERT, INFO } from './icons.js';
import type { ViewContext } from './view.js';

interface Remedy {
  label: string;
  act: () => void;
}

type Summary = 'connectionFailed' | 'requestFailed' | 'turnDelayed';

/**
 * The gateway and the client give their causes in English. Where the widget has other words, a
 * sentence of its own comes first, and the cause becomes a detail.
 */
export function explained(
  text: WidgetStrings,
  summary: Summary,
  cause: string,
  hint?: string,
): [message: string, detail?: string] {
  if (text[summary] === DEFAULT_STRINGS[summary]) return [cause, hint];
  return [text[summary], `${cause} ${hint ?? ''}`];
}

export function detailView(detail?: string) {
  return detail ? html`<p class="hint" lang="en" dir="ltr">${detail}</p>` : nothing;
}

export function errorView(message: string, detail?: string, ...remedies: Remedy[]) {
  return html`<div part="error" class="error">
    ${icon(ALERT)}
    <div>
      <p dir="auto">${message}</p>
      ${detailView(detail)}
      ${remedies.map(({ act, label }) => html`<button @click=${act}>${label}</button>`)}
    </div>
  </div>`;
}

export function connectionErrorView({ snapshot, text, request }: ViewContext) {
  const error = snapshot.connectionError;
  if (!error) return nothing;
  const act = () => request((chat) => chat.connect());
  const [message, detail] = explained(text, 'connectionFailed', error.message, error.hint);
  return errorView(message, detail, { label: text.tryAgain, act });
}

export function offlineModelView({ snapshot, text }: ViewContext) {
  if (!snapshot.settings?.offlineModel) return nothing;
  return html`<p class="notice">${icon(INFO)}${text.offlineModel}</p>`;
}
