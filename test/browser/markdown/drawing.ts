import fc from 'fast-check';
import { MarkdownStream, type MarkdownOptions } from '../../../src/markdown/index.js';

export function open(options?: MarkdownOptions) {
  const container = document.createElement('div');
  return { container, stream: new MarkdownStream(container, options) };
}

/** Appends the chunks and leaves the stream open. */
export function typed(chunks: string[], options?: MarkdownOptions) {
  const opened = open(options);
  for (const chunk of chunks) opened.stream.append(chunk);
  return opened;
}

export function draw(text: string | string[], options?: MarkdownOptions) {
  const { container, stream } = typed([text].flat(), options);
  stream.finish();
  return container;
}

/** Calls `look` after each UTF-16 unit of the text, and once more after the end. */
export function atEveryPrefix(text: string, look, options?: MarkdownOptions) {
  const { container, stream } = open(options);
  for (let length = 1; length <= text.length; length++) {
    stream.append(text[length - 1]);
    look(container, text.slice(0, length));
  }
  stream.finish();
  look(container, text);
}

/** Cuts the text into chunks of the given sizes, which repeat. */
export function cut(text: string, sizes: number[]) {
  const chunks: string[] = [];
  for (let start = 0; start < text.length; start += chunks.at(-1).length) {
    chunks.push(text.slice(start, start + sizes[chunks.length % sizes.length]));
  }
  return chunks;
}

export const chunkSizes = fc.array(fc.integer({ min: 1, max: 12 }), { minLength: 1, maxLength: 8 });

/** Like `innerHTML`, but the order in which attributes were set does not show. */
export function markup(parent: Element): string {
  const parts = [...parent.childNodes].map((node) => {
    if (!(node instanceof Element)) return node.textContent.replaceAll('<', '&lt;');
    const attributes = [...node.attributes].map(({ name, value }) => ` ${name}="${value}"`);
    const start = `<${node.localName}${attributes.sort().join('')}>`;
    return node.matches('br, hr, img, input')
      ? start
      : `${start}${markup(node)}</${node.localName}>`;
  });
  return parts.join('');
}

export function texts(container: Element, selector: string) {
  return [...container.querySelectorAll(selector)].map((element) => element.textContent);
}
