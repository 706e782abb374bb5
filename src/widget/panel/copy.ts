import { html } from 'lit';
import { icon } from '../icon.js';
import { CHECK, COPY } from './icons.js';
import type { ViewContext } from './view.js';

const CONFIRM_MS = 2000;

/** It is no feature of its own, since a browser lets a page copy only right after the click. */
export function copyButton(label: string, read: () => string, view: ViewContext) {
  async function copy(event: MouseEvent): Promise<void> {
    const button = event.currentTarget as HTMLElement;
    const copied = await writeClipboard(read(), button);
    if (!copied) {
      view.complain(view.text.copyFailed);
      return;
    }
    view.say(view.text.copied);
    button.classList.add('copied');
    setTimeout(() => button.classList.remove('copied'), CONFIRM_MS);
  }

  return html`<button
    part="copy"
    class="copy tool"
    aria-label=${label}
    title=${label}
    @click=${copy}
  >
    ${[icon(COPY), icon(CHECK)]}
  </button>`;
}

async function writeClipboard(text: string, button: HTMLElement): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // Plain HTTP has no clipboard object, and a frame may be refused it.
    const field = document.createElement('textarea');
    Object.assign(field, { value: text, readOnly: true, className: 'unseen announcer' });
    // What is copied is the text as drawn, so its spaces must not collapse.
    field.style.setProperty('white-space', 'pre');
    button.after(field);
    field.select();
    // eslint-disable-next-line @typescript-eslint/no-deprecated -- nothing else works there
    const copied = document.execCommand('copy');
    field.remove();
    button.focus({ preventScroll: true });
    return copied;
  }
}
