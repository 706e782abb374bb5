import { Lexer, type Links, type Token, type TokensList } from 'marked';
import { chatDialect } from './dialect.js';
import { closeOpenSpans } from './half-typed.js';

const MAX_DEPTH = 16;
/** marked's inline rules are quadratic at worst, so they see twice this many characters at most. */
const MAX_SPAN = 1000;

/** Where a word starts, so that neither syntax nor a character is split. */
const LAST_WORD_START = /^.*[ \n\u3001-\ud7af\uff01-\uff5e](?=\p{L})/su;

function literal(text: string): Token {
  return { type: 'escape', raw: text, text };
}

/** The tokens up to the last word of plain text that starts within `limit` characters. */
export function tokensBeforeWord(tokens: Token[], limit: number): Token[] {
  let found: [number, string] | undefined;
  for (const [index, { type, raw }] of tokens.entries()) {
    if (limit <= 0) break;
    const start = type === 'text' && LAST_WORD_START.exec(raw.slice(0, limit));
    if (start) found = [index, start[0]];
    limit -= raw.length;
  }
  return found ? [...tokens.slice(0, found[0]), { type: 'text', raw: found[1], text: '' }] : [];
}

export function rawLength(tokens: { raw: string }[]): number {
  return tokens.reduce((length, token) => length + token.raw.length, 0);
}

/** A lexer for one text, whose depth and cost are bounded whatever the text is. */
export class BoundedLexer extends Lexer {
  /** Whether the tokens guess at how half-typed syntax will end. */
  guessed = false;
  private depth = 0;

  constructor(links: Links) {
    super(chatDialect());
    this.tokens.links = { ...links };
  }

  /** With `open`, more text may follow. */
  read(source: string, open: boolean): Token[] {
    const tokens = this.blockTokens(source, []);
    const last = this.inlineQueue.findLast((run) => run.src);
    if (open && last && !source.endsWith('\n\n')) {
      const lastLine = last.src.slice(last.src.lastIndexOf('\n') + 1).trim();
      const closed = source.trimEnd().endsWith(lastLine) ? closeOpenSpans(last.src) : last.src;
      this.guessed = closed !== last.src;
      last.src = closed;
    }
    for (const run of this.inlineQueue) this.readInline(run.src, run.tokens);
    return tokens;
  }

  private readInline(source: string, into: Token[]): void {
    while (source) {
      this.state.inLink = false;
      let tokens = this.inlineTokens(source.slice(0, 2 * MAX_SPAN));
      if (source.length > 2 * MAX_SPAN) {
        const whole = tokensBeforeWord(tokens, MAX_SPAN);
        if (rawLength(whole) > MAX_SPAN / 4) tokens = whole;
      }
      into.push(...tokens);
      source = source.slice(rawLength(tokens));
    }
  }

  override blockTokens(source: string, tokens: Token[] = [], clipped?: boolean): TokensList {
    if (this.depth++ < MAX_DEPTH) super.blockTokens(source, tokens, clipped);
    else tokens.push({ type: 'paragraph', raw: source, text: source, tokens: this.inline(source) });
    this.depth--;
    return tokens as TokensList;
  }

  override inlineTokens(source: string): Token[] {
    const tokens = this.depth++ < MAX_DEPTH ? super.inlineTokens(source) : [literal(source)];
    this.depth--;
    return tokens;
  }
}
