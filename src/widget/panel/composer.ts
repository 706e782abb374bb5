import { html, nothing } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { live } from 'lit/directives/live.js';
import { MAX_MESSAGE_CHARACTERS } from '../../protocol/limits.js';
import { icon } from '../icon.js';
import { pickerView } from './file-intake.js';
import { ARROW_UP, MICROPHONE, SQUARE } from './icons.js';
import { errorView } from './notices.js';
import { onSingleClick, type ViewContext } from './view.js';
import { fill } from './wording.js';

/** Safari ends a composition before the keydown that ended it, and marks that key only by code 229. */
export function isComposing(event: KeyboardEvent): boolean {
  // eslint-disable-next-line @typescript-eslint/no-deprecated -- nothing else tells of it
  return event.isComposing || event.keyCode === 229;
}

/** Says why a draft cannot be sent. There is no `maxlength`, which would cut a paste silently. */
export function lengthProblem({ snapshot, text, language }: ViewContext): string | undefined {
  const { length } = snapshot.draft.trim();
  if (length <= MAX_MESSAGE_CHARACTERS) return undefined;
  return fill(text.tooLong, {
    length: length.toLocaleString(language),
    limit: MAX_MESSAGE_CHARACTERS.toLocaleString(language),
  });
}

export function composerView(view: ViewContext) {
  const { snapshot, text, request, features } = view;
  const { draft, turn, files, hasFiles } = snapshot;
  const { dictation } = features.loaded;
  const problem = lengthProblem(view);
  const attachments = hasFiles ? features.need('attachments') : undefined;
  const bringsFiles = files.length > 0 ? files.some(({ state }) => state !== 'refused') : hasFiles;
  const sendable = !problem && !snapshot.awaitsUploads && (draft.trim() !== '' || bringsFiles);

  function send(): void {
    if (!sendable) return;
    dictation?.abort();
    request((chat) => chat.sendDraft());
    attachments?.explainHold();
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
  // A snapshot may be a keystroke behind the field. Writing it back would move the caret, and end
  // a composition.
  const value = guard([draft], () => live(draft));

  return html`${problem ? errorView(problem) : nothing} ${attachments?.noticesView()}
    <div part="composer" class="composer">
      ${attachments?.trayView()} ${pickerView(view)}
      <div class="field" data-text=${draft}>
        <textarea
          part="input"
          rows="1"
          dir=${draft ? 'auto' : nothing}
          lang=${(draft && view.language) || nothing}
          enterkeyhint="send"
          aria-label=${text.message}
          aria-invalid=${problem ? 'true' : nothing}
          placeholder=${dictation?.isListening ? text.listening : text.placeholder}
          .value=${value}
          @input=${onInput}
          @keydown=${onKeyDown}
        ></textarea>
      </div>
      ${dictationButton(view)}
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

function dictationButton({ snapshot, text, features }: ViewContext) {
  const recognises = 'SpeechRecognition' in window || 'webkitSpeechRecognition' in window;
  if (!snapshot.settings?.dictation || !recognises || !isSecureContext) return nothing;
  const listening = features.loaded.dictation?.isListening ?? false;
  const toggle = () =>
    features.use('dictation', (dictation) => (listening ? dictation.stop() : dictation.start()));
  return html`<button
    part="dictate"
    class="dictate round quiet"
    aria-label=${text.dictate}
    title=${text.dictate}
    aria-pressed=${listening}
    @mousedown=${keepFocus}
    @click=${toggle}
  >
    ${icon(MICROPHONE)}
  </button>`;
}

/** Leaves the caret in the composer, and a phone's keyboard up. */
function keepFocus(event: MouseEvent): void {
  event.preventDefault();
}
