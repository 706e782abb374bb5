import type { MarkedToken, Token } from 'marked';
import { rawLength, tokensUpTo } from './lexer.js';
import type { Drawn } from './patch.js';
import type { AllowImage } from './links.js';
import { codeText, render } from './render.js';

/** The end of a paragraph that stays open, since a marker there may yet be closed. */
const OPEN_PARAGRAPH_TAIL = 300;

function isBlock(token: Token): boolean {
  return token.type !== 'space';
}

export function isVisible(token: Token): boolean {
  return isBlock(token) && token.type !== 'def';
}

/** How many leading tokens no later text can change. */
export function countFinishedBlocks(tokens: Token[]): number {
  const last = Math.max(0, tokens.findLastIndex(isBlock));
  const previous = tokens.slice(0, last).findLastIndex(isBlock);
  // A block that directly follows another may still turn out to be part of it.
  const followsBlankLine = previous < last - 1 && /\n.*\n/.test(tokens[last - 1]?.raw ?? '');
  return previous < 0 || followsBlankLine ? last : previous;
}

function withoutLines(source: string, start: number, count: number): string {
  const lines = source.split('\n');
  lines.splice(start, count);
  return lines.join('\n');
}

function lastChild(drawn: Drawn): Drawn {
  return drawn.children.at(-1) as Drawn;
}

/**
 * Marks the finished items, rows, lines or words of the open block as settled. Returns `source`,
 * which starts with that block, without them: it still lexes as a block of the same kind.
 */
export function settleInside(
  token: MarkedToken,
  drawn: Drawn,
  source: string,
  allowImage?: AllowImage,
): string {
  if (token.type === 'list') {
    const items = token.items.slice(0, -1);
    drawn.settled += items.length;
    return source.slice(rawLength(items));
  }
  if (token.type === 'table') {
    const rows = token.rows.slice(0, -1).length;
    lastChild(lastChild(drawn)).settled += rows;
    return withoutLines(source, 2, rows);
  }
  if (token.type === 'code' && !token.codeBlockStyle) {
    const text = codeText(token);
    lastChild(lastChild(drawn)).settled += text.lastIndexOf('\n') + 1;
    return withoutLines(source, 1, text.split('\n').length - 1);
  }
  if (token.type === 'paragraph') {
    const limit = rawLength(token.tokens) - OPEN_PARAGRAPH_TAIL;
    const { taken, atWord } = tokensUpTo(token.tokens, limit);
    const length = rawLength(taken);
    // The lexer drops the indentation of lines, after which its offsets are not the source's.
    if (atWord && source.startsWith(token.text.slice(0, length))) {
      const views = render(taken, allowImage);
      drawn.settled += views.length - 1;
      (drawn.children[drawn.settled] as Drawn).settled += (views.at(-1) as string).length;
      return source.slice(length);
    }
  }
  return source;
}
