import { noChange, render, type ElementPart } from 'lit';
import { Directive, directive } from 'lit/directive.js';
import type { ConversationMessage } from '../../client/types.js';
import { MarkdownStream } from '../../markdown/index.js';
import { matchesOrigin } from '../../protocol/origins.js';
import { copyButton } from './copy.js';
import type { ViewContext } from './view.js';

class StreamedMarkdown extends Directive {
  #stream?: MarkdownStream;
  #view!: ViewContext;
  #codeBlocks: HTMLPreElement[] = [];
  #drawn = '';
  #finished = false;

  render(_message: ConversationMessage, _view: ViewContext) {
    return noChange;
  }

  override update({ element }: ElementPart, [message, view]: [ConversationMessage, ViewContext]) {
    const { content, state } = message;
    const reworded = this.#stream && this.#view.text !== view.text;
    this.#view = view;
    if (reworded) this.#codeBlocks.forEach(this.#drawCopyButton);
    if (this.#finished && content === this.#drawn) return noChange;

    // After a crash the gateway may know less of a reply than this page had seen.
    if (!this.#stream || this.#finished || !content.startsWith(this.#drawn)) {
      element.replaceChildren();
      this.#stream = new MarkdownStream(element as HTMLElement, {
        allowImage: this.#allowImage,
        onCodeBlock: this.#onCodeBlock,
      });
      this.#codeBlocks = [];
      this.#drawn = '';
    }
    this.#stream.append(content.slice(this.#drawn.length));
    this.#drawn = content;
    this.#finished = state !== 'streaming';
    if (this.#finished) this.#stream.finish();
    return noChange;
  }

  readonly #allowImage = ({ origin }: URL) => {
    const patterns = this.#view.snapshot.settings?.imageOrigins ?? [];
    return patterns.some((pattern) => matchesOrigin(pattern, origin));
  };

  readonly #onCodeBlock = (pre: HTMLPreElement, language: string) => {
    this.#codeBlocks.push(pre);
    this.#drawCopyButton(pre);
    if (language) this.#view.features.use('highlight', (highlighter) => highlighter.add(pre));
  };

  readonly #drawCopyButton = (pre: HTMLPreElement) => {
    const code = pre.querySelector('code') as HTMLElement;
    const button = copyButton(this.#view.text.copyCode, () => code.textContent, this.#view);
    render(button, pre, { renderBefore: code });
  };
}

/** Draws a reply into the element that it stands on, each time only the text that is new. */
export const streamedMarkdown = directive(StreamedMarkdown);
