import { html, nothing } from 'lit';
import { live } from 'lit/directives/live.js';
import { MAX_MESSAGE_CHARACTERS } from '../../protocol/limits.js';
import { icon } from '../icon.js';
import type { WidgetStrings } from '../strings.js';
import { ARROW_UP, SQUARE } from './icons.js';
import { errorView } from './notices.js';
import { onSingleClick, type ViewContext } from './view.js';

/** Safari ends a composition before the keydown that ended it, and marks that key only by code 229. */
export function isComposing(event: KeyboardEvent): boolean {
  // eslint-disable-next-line @typescript-eslint/no-deprecated -- nothing else tells of it
  return event.isComposing || event.keyCode === 229;
}

/** Says why a draft cannot be sent. There is no `maxlength`, which would cut a paste silently. */
export function lengthProblem(draft: string, text: WidgetStrings): string | undefined {
  const { length } = draft.trim();
  if (length <= MAX_MESSAGE_CHARACTERS) return undefined;
  return text.tooLong
    .replace('{length}', length.toLocaleString())
    .replace('{limit}', MAX_MESSAGE_CHARACTERS.toLocaleString());
}

export function composerView({ snapshot, text, request }: ViewContext) {
  const { draft, turn } = snapshot;
  const problem = lengthProblem(draft, text);
  const sendable = !problem && draft.trim() !== '';

  function send(): void {
    if (!sendable) return;
    request((chat) => {
      chat.setDraft('');
      return chat.send(draft.trim());
    });
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key !== 'Enter' || event.shiftKey || isComposing(event)) return;
    event.preventDefault();
    // A held key was pressed on a button that has since gone, and passed its focus here.
    if (!event.repeat) send();
  }

  const onInput = ({ target }: InputEvent) =>
    request((chat) => chat.setDraft((target as HTMLTextAreaElement).value));
  const stop = onSingleClick(() => request((chat) => chat.stop()));

  return html`${problem ? errorView(problem) : nothing}
    <div class="composer">
      <div class="field" data-text=${draft}>
        <textarea
          part="input"
          rows="1"
          dir=${draft ? 'auto' : nothing}
          enterkeyhint="send"
          aria-label=${text.message}
          aria-invalid=${problem ? 'true' : nothing}
          placeholder=${text.placeholder}
          .value=${live(draft)}
          @input=${onInput}
          @keydown=${onKeyDown}
        ></textarea>
      </div>
      ${
        turn?.status === 'running'
          ? html`<button
              part="stop"
              class="stop round"
              aria-label=${text.stop}
              title=${text.stop}
              @mousedown=${keepFocus}
              @click=${stop}
            >
              ${icon(SQUARE)}
            </button>`
          : nothing
      }
      <button
        part="send"
        class="primary round"
        aria-label=${text.send}
        aria-disabled=${!sendable}
        @mousedown=${keepFocus}
        @click=${send}
      >
        ${icon(ARROW_UP)}
      </button>
    </div>`;
}

/** Leaves the caret in the composer, and a phone's keyboard up. */
function keepFocus(event: MouseEvent): void {
  event.preventDefault();
}
