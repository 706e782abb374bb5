import { Lexer, type Links, type MarkedToken, type Token, type TokensList } from 'marked';
import { chatDialect } from './dialect.js';
import { closeOpenSpans } from './half-typed.js';

const MAX_DEPTH = 16;
// marked's inline rules are cubic at worst, so they see a window of limited length and with a
// limited number of markers. Half of each window is kept: any span that fits in a half is intact.
const MAX_WINDOW = 5000;
const UP_TO_MAX_MARKERS = /^(?:[^[*`<~]*[[*`<~]){120}/;

/** Where a word starts, so that neither syntax nor a character is split. */
const LAST_WORD_START = /^.*[ \n\u3001-\ud7af\uff01-\uff5e](?=\p{L})/su;

/** The tokens that start within `limit` characters. Text across the limit is cut before a word. */
export function tokensUpTo(tokens: Token[], limit: number): { taken: Token[]; atWord: boolean } {
  const taken: Token[] = [];
  for (const token of tokens) {
    if (limit <= 0) break;
    const crosses = token.type === 'text' && token.raw.length > limit;
    const raw = crosses && LAST_WORD_START.exec(token.raw.slice(0, limit))?.[0];
    taken.push(raw ? { ...token, raw } : token);
    if (raw) return { taken, atWord: true };
    limit -= token.raw.length;
  }
  return { taken, atWord: false };
}

export function rawLength(tokens: { raw: string }[]): number {
  return tokens.reduce((length, token) => length + token.raw.length, 0);
}

/** Where the inline tokens of the very last block will go, if it has any. */
function lastInlineTokens(tokens: Token[] = []): Token[] | undefined {
  const last = (tokens as MarkedToken[]).findLast(({ type }) => type !== 'space');
  switch (last?.type) {
    case 'list':
      return lastInlineTokens(last.items.at(-1)?.tokens);
    case 'blockquote':
      return lastInlineTokens(last.tokens);
    case 'table':
      return last.rows.at(-1)?.findLast((cell) => cell.text)?.tokens;
    default:
      return last && 'tokens' in last ? last.tokens : undefined;
  }
}

/** A lexer for one text, whose depth and cost are bounded whatever the text is. */
export class BoundedLexer extends Lexer {
  /** Whether the tokens guess at how half-typed syntax will end. */
  guessed = false;
  private depth = 0;

  constructor(links: Links) {
    super(chatDialect());
    // marked's own table has no prototype, so `[constructor]` is not found in it.
    Object.assign(this.tokens.links, links);
    // For a line that continues a nested quote, this rule calls itself and not `blockTokens`.
    const blockquote = this.tokenizer.blockquote.bind(this.tokenizer);
    this.tokenizer.blockquote = (source) => this.deeper(() => blockquote(source));
  }

  /** With `open`, more text may follow. */
  read(source: string, open: boolean): Token[] {
    const tokens = this.blockTokens(source, []);
    const beingTyped = open && !source.endsWith('\n\n') && lastInlineTokens(tokens);
    const last = this.inlineQueue.findLast((run) => run.tokens === beingTyped);
    if (last) {
      const closed = closeOpenSpans(last.src);
      this.guessed = closed !== last.src;
      last.src = closed;
    }
    for (const run of this.inlineQueue) this.readInline(run.src.trimEnd(), run.tokens);
    return tokens;
  }

  private readInline(source: string, into: Token[]): void {
    while (source) {
      this.state.inLink = false;
      const start = source.slice(0, MAX_WINDOW);
      const window = UP_TO_MAX_MARKERS.exec(start)?.[0] ?? start;
      let tokens = this.inlineTokens(window);
      if (window.length < source.length) tokens = tokensUpTo(tokens, window.length / 2).taken;
      into.push(...tokens);
      source = source.slice(rawLength(tokens));
    }
  }

  private deeper<Result>(lex: () => Result): Result {
    this.depth++;
    const result = lex();
    this.depth--;
    return result;
  }

  override blockTokens(source: string, tokens: Token[] = [], clipped?: boolean): TokensList {
    if (this.depth < MAX_DEPTH) this.deeper(() => super.blockTokens(source, tokens, clipped));
    else tokens.push({ type: 'paragraph', raw: source, text: source, tokens: this.inline(source) });
    return tokens as TokensList;
  }

  override inlineTokens(source: string): Token[] {
    if (this.depth >= MAX_DEPTH) return [{ type: 'escape', raw: source, text: source }];
    return this.deeper(() => super.inlineTokens(source));
  }
}
