import { noChange, type ElementPart } from 'lit';
import { Directive, directive } from 'lit/directive.js';
import type { ConversationMessage } from '../../client/types.js';
import { MarkdownStream } from '../../markdown/index.js';

class StreamedMarkdown extends Directive {
  #stream?: MarkdownStream;
  #drawn = '';
  #finished = false;

  render(_message: ConversationMessage) {
    return noChange;
  }

  override update({ element }: ElementPart, [{ content, state }]: [ConversationMessage]) {
    if (this.#finished && content === this.#drawn) return noChange;
    // After a crash the gateway may know less of a reply than this page had seen.
    if (!this.#stream || this.#finished || !content.startsWith(this.#drawn)) {
      element.replaceChildren();
      this.#stream = new MarkdownStream(element as HTMLElement);
      this.#drawn = '';
    }
    this.#stream.append(content.slice(this.#drawn.length));
    this.#drawn = content;
    this.#finished = state !== 'streaming';
    if (this.#finished) this.#stream.finish();
    return noChange;
  }
}

/** Draws a reply into the element that it stands on, each time only the text that is new. */
export const streamedMarkdown = directive(StreamedMarkdown);
