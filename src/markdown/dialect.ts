import { Tokenizer, type MarkedOptions, type TokenizerThis, type Tokens } from 'marked';

/** Han, kana, Hangul and full-width punctuation. */
const CJK = /[\u2e80-\ud7af\uf900-\ufaff\uff00-\uffef]/;
const AFTER_PUNCTUATION = /(?![*_~\p{Ps}\p{Pi}])[\p{P}\p{S}](?=(?:\*+|~~)([\p{L}\p{N}]))/gu;
const LONE_ASTERISK_IN_WORD = /^[a-z\d]\*[a-z\d]/i;
const DUNDER_NAME =
  /^__(?:(?:init|main|name|proto|file|dict|class|str|repr)__|[a-z]\w*?__(?=[(/]|\.\w))/;
const URL_BEFORE_FULL_WIDTH_PUNCTUATION = /^(?:https?:|www\.)[^\s<]+?(?=[、。「」，！？；：（）])/;
const MAX_UNDERLINED_HEADING = 500;
const MAX_CELLS_PER_CHARACTER = 8;

/** CommonMark looks for a space beside `**「` and `。**`, which these languages never write. */
function openingContext(source: string, before: string): string {
  const after = /^[*~]+(\p{P}|\p{S})/u.exec(source)?.[1];
  return after && CJK.test(before + after) ? '' : before;
}

/** Makes the punctuation before such a closing `**` pass for a letter. */
function emStrongMask(source: string): string {
  return source.replace(AFTER_PUNCTUATION, (mark, letter: string) =>
    CJK.test(mark + letter) ? 'a'.repeat(mark.length) : mark,
  );
}

function literalToken(this: TokenizerThis, source: string): Tokens.Generic | undefined {
  const name = DUNDER_NAME.exec(source)?.[0];
  if (name) return { type: 'text', raw: name, text: name };
  const url = URL_BEFORE_FULL_WIDTH_PUNCTUATION.exec(source)?.[0];
  return url ? this.lexer.tokenizer.url(url) : undefined;
}

class ChatTokenizer extends Tokenizer {
  /** An HTML block would swallow the Markdown that follows it. */
  override html() {
    return undefined;
  }

  /** Unbounded, the search for an underline is quadratic in a long list item. */
  override lheading(source: string) {
    const start = source.slice(0, MAX_UNDERLINED_HEADING);
    return /\n {0,3}(=+|-+)[ \t]*(\n|$)/.test(start) ? super.lheading(source) : undefined;
  }

  /** Short rows are padded with cells, so a far too short one ends the table, or size is squared. */
  override table(source: string) {
    const dashes = this.rules.other.tableHeader.exec(source)?.[2];
    if (!dashes) return;
    const tooShort = Math.floor(dashes.split('|').length / MAX_CELLS_PER_CHARACTER);
    const end = source.search(`\\n.{0,${tooShort}}\\n`);
    return super.table(end < 0 ? source : source.slice(0, end + 1));
  }

  override emStrong(source: string, masked: string, before = '') {
    if (!/^[*_]/.test(source) || LONE_ASTERISK_IN_WORD.test(before + source.slice(0, 2))) return;
    return super.emStrong(source, masked, openingContext(source, before));
  }

  /** One tilde means "about", or a range. */
  override del(source: string, masked: string, before = '') {
    if (!source.startsWith('~~')) return;
    return super.del(source, masked, openingContext(source, before));
  }
}

/** GFM, adjusted to what people and models mean when they write in a chat. */
export function chatDialect(): MarkedOptions {
  return {
    gfm: true,
    breaks: true,
    tokenizer: new ChatTokenizer(),
    hooks: { emStrongMask } as MarkedOptions['hooks'],
    extensions: { inline: [literalToken], renderers: {}, childTokens: {} },
  };
}
