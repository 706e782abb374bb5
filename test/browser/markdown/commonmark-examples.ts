// @ts-expect-error The bundler reads the file. The package's own entry needs Node.
import spec from 'commonmark-spec/spec.txt?raw';

export const examples = spec
  .replaceAll('→', '\t')
  .split(/^`{32} example\n/m)
  .slice(1)
  .map((rest: string, index: number) => {
    const [markdown, html] = rest.split(/^(?:\.|`{32})\n/m);
    return { number: index + 1, markdown, html };
  });

const BLOCK = 'p, h1, h2, h3, h4, h5, h6, ul, ol, li, pre, hr, blockquote';

function isBlock(node: Node | null) {
  return node instanceof Element && node.matches(BLOCK);
}

/** Rewrites an example's HTML by the differences that hold everywhere. */
export function inOurShape(html: string) {
  const template = document.createElement('template');
  template.innerHTML = `<div>${html}</div>`;
  const root = template.content.firstElementChild;

  for (const code of root.querySelectorAll('pre > code')) {
    code.textContent = code.textContent.replace(/\n$/, '');
    if (code.className)
      code.parentElement.dataset.language = code.className.replace('language-', '');
    code.removeAttribute('class');
  }
  for (const parent of [root, ...root.querySelectorAll(':not(pre, code)')]) {
    for (const node of [...parent.childNodes]) {
      if (node instanceof Text) drawLineBreaks(node);
    }
  }
  root.querySelectorAll('li').forEach(wrapAllButFirstParagraph);
  root.querySelectorAll('img').forEach(drawAsLink);
  return root;
}

function drawLineBreaks(node: Text) {
  const before = node.previousSibling;
  let text = node.data;
  if (!before || isBlock(before) || before.nodeName === 'BR') text = text.replace(/^\n/, '');
  if (!node.nextSibling || isBlock(node.nextSibling)) text = text.replace(/\n$/, '');
  const lines = text.split('\n').flatMap((line) => [document.createElement('br'), line]);
  node.replaceWith(...lines.slice(1).filter(Boolean));
}

function wrapAllButFirstParagraph(item: Element) {
  for (const node of [...item.childNodes]) {
    if (isBlock(node) || !isBlock(node.previousSibling)) continue;
    const paragraph = document.createElement('p');
    node.before(paragraph);
    paragraph.append(node);
  }
  const first = item.firstChild;
  if (first?.nodeName === 'P') first.replaceWith(...first.childNodes);
}

function drawAsLink(image: HTMLImageElement) {
  const link = document.createElement('a');
  link.setAttribute('href', image.getAttribute('src'));
  if (image.title) link.title = image.title;
  link.textContent = image.alt || image.getAttribute('src');
  image.replaceWith(image.closest('a') ? link.textContent : link);
}

/** Drops the attributes that only we add, and spells each address in one way. */
export function comparable(drawn: Element) {
  const copy = drawn.cloneNode(true) as Element;
  for (const element of copy.querySelectorAll('*')) {
    for (const name of ['target', 'rel', 'tabindex']) element.removeAttribute(name);
    if (element.hasAttribute('href')) {
      element.setAttribute('href', decodeURIComponent(element.getAttribute('href')));
    }
  }
  return copy;
}
