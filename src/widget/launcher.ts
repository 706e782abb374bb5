import { html } from 'lit';
import { icon, SPINNER } from './icon.js';
import type { LauncherStrings } from './launcher-strings.js';

const BUBBLE =
  'M7 4h10a4 4 0 0 1 4 4v5a4 4 0 0 1-4 4h-5l-5 4v-4a4 4 0 0 1-4-4V8a4 4 0 0 1 4-4zm1.5 6.2q3.5 3.6 7 0';
const CHEVRON = 'm6 9.5 6 6 6-6';

export type LauncherState = 'closed' | 'attention' | 'loading' | 'open';

export function launcherView(state: LauncherState, text: LauncherStrings, toggle: () => void) {
  const looks = {
    closed: [BUBBLE, text.openChat],
    attention: [BUBBLE, text.needsAnswer],
    loading: [SPINNER, text.closeChat],
    open: [CHEVRON, text.closeChat],
  } as const;
  const [path, label] = looks[state];
  const expanded = state === 'open' || state === 'loading';
  return html`<button
    part="launcher"
    class="launcher ${state}"
    aria-label=${label}
    aria-expanded=${expanded}
    @click=${toggle}
  >
    ${icon(path)}
  </button>`;
}

export function loadFailureView(message: string, text: LauncherStrings, retry: () => void) {
  return html`<div part="error" class="failure" role="alert">
    ${message} <button @click=${retry}>${text.tryAgain}</button>
  </div>`;
}
