// How files get into the composer. A browser shows them only during the event that brings them.
import { html, nothing } from 'lit';
import { icon } from '../icon.js';
import type { GivenFile } from '../session/chat.js';
import { CLIP } from './icons.js';
import type { FeatureHost, ViewContext } from './view.js';

/** Before the gateway has said, files are taken, and it refuses those that it cannot use. */
const takesFiles = ({ snapshot }: ViewContext) => snapshot.settings?.attachments.length !== 0;

function attach(files: GivenFile[], view: ViewContext): void {
  view.features.loaded.history?.close();
  // The attachments' own view tells of a failure to fetch their code.
  if (takesFiles(view)) view.request((chat) => chat.attach(files).catch(() => undefined));
  else view.complain(view.text.filesUnsupported);
}

export function pickerView(view: ViewContext) {
  const { text } = view;
  if (!takesFiles(view)) return nothing;
  const pick = ({ currentTarget }: Event) =>
    ((currentTarget as Element).nextElementSibling as HTMLElement).click();

  function onChange({ target }: Event): void {
    const input = target as HTMLInputElement;
    const files = Array.from(input.files ?? [], (file) => ({ file }));
    attach(files, view);
    // Or picking the same file again would be no change.
    input.value = '';
  }

  // No `accept`: text files have every name, and the gateway goes by content.
  return html`<button
      part="attach"
      class="attach round quiet"
      aria-label=${text.attach}
      title=${text.attach}
      @click=${pick}
    >
      ${icon(CLIP)}
    </button>
    <input type="file" multiple hidden @change=${onChange} />`;
}

/** Takes the files that are pasted into the panel or dropped on it. */
export class FileIntake {
  readonly #host: FeatureHost;
  #hovering = false;
  #entered: EventTarget | null = null;

  constructor(host: FeatureHost) {
    this.#host = host;
  }

  listenOn(panel: HTMLElement): void {
    panel.addEventListener('paste', this.#onPaste);
    for (const type of ['dragenter', 'dragover', 'dragleave', 'drop'] as const) {
      panel.addEventListener(type, this.#onDrag);
    }
  }

  view() {
    const { features } = this.#host.view;
    return this.#hovering ? features.need('attachments')?.dropZoneView() : nothing;
  }

  readonly #onPaste = (event: ClipboardEvent) => {
    const data = event.clipboardData;
    if (!data?.files.length || this.#isPagesOwn(event)) return;
    // Spreadsheets and word processors add a picture of the text that was copied.
    if (data.types.includes('text/html') && data.getData('text/plain').trim()) return;
    event.preventDefault();
    event.stopPropagation();
    attach(filesIn(data), this.#host.view);
  };

  readonly #onDrag = (event: DragEvent) => {
    const { type, target, dataTransfer: data } = event;
    const { view } = this.#host;
    const hasFiles = data?.types.includes('Files') ?? false;
    event.stopPropagation();
    if (event.defaultPrevented) return;
    // Anywhere but in a field, the browser would leave the page for what is dropped.
    const isField = (target as Element).matches(':read-write');
    if (hasFiles || !isField) event.preventDefault();
    if (data && hasFiles && type === 'drop') attach(filesIn(data), view);

    // A drag enters the next element before it leaves the last.
    if (type === 'dragenter') this.#entered = target;
    const ended = type === 'drop' || (type === 'dragleave' && target === this.#entered);
    this.#hovering = hasFiles && takesFiles(view) && !ended;
    this.#host.requestUpdate();
  };

  /** In an action's view. */
  #isPagesOwn({ target }: Event): boolean {
    return !this.#host.renderRoot.contains(target as Node);
  }
}

function filesIn({ items }: DataTransfer): GivenFile[] {
  return Array.from(items).flatMap((item) => {
    const file = item.getAsFile();
    return file ? { file, isFolder: item.webkitGetAsEntry()?.isDirectory } : [];
  });
}
