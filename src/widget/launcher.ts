import { html } from 'lit';
import type { Badge } from './badge.js';
import { icon, SPINNER } from './icon.js';
import type { LauncherStrings } from './launcher-strings.js';

const BUBBLE =
  'M7 4h10a4 4 0 0 1 4 4v5a4 4 0 0 1-4 4h-5l-5 4v-4a4 4 0 0 1-4-4V8a4 4 0 0 1 4-4zm1.5 6.2q3.5 3.6 7 0';
const CHEVRON = 'm6 9.5 6 6 6-6';

interface Launcher {
  open: boolean;
  loading: boolean;
  badge?: Badge;
  toggle: () => void;
  prefetch: () => void;
}

export function launcherView(launcher: Launcher, text: LauncherStrings) {
  const { open, loading, badge, toggle, prefetch } = launcher;
  return html`<button
    part="launcher"
    class="launcher ${loading ? 'loading' : ''}"
    aria-label=${open ? text.closeChat : (badge?.label ?? text.openChat)}
    aria-expanded=${open}
    @click=${toggle}
    @pointerenter=${prefetch}
    @focus=${prefetch}
  >
    ${icon(loading ? SPINNER : open ? CHEVRON : BUBBLE)} ${badge?.view}
  </button>`;
}

export function loadFailureView(message: string, text: LauncherStrings, retry: () => void) {
  return html`<div part="error" class="failure" role="alert">
    ${message} <button @click=${retry}>${text.tryAgain}</button>
  </div>`;
}
