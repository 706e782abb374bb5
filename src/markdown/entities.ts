// The names that turn up in prose. HTML's full table would weigh half as much as the lexer.
const NAMES =
  'amp lt gt quot apos nbsp copy reg trade deg plusmn times divide middot bull hellip ndash mdash ' +
  'lsquo rsquo ldquo rdquo laquo raquo euro pound yen cent sect larr rarr le ge ne';
const CHARACTERS = '&<>"\'\u00a0©®™°±×÷·•…–—‘’“”«»€£¥¢§←→≤≥≠';

const ENTITY = /&(?:#(\d{1,7}|[xX][\da-fA-F]{1,6})|([a-z]+));/g;

function fromCode(code: number): string {
  const isSurrogate = code >= 0xd800 && code <= 0xdfff;
  return code && code <= 0x10ffff && !isSurrogate ? String.fromCodePoint(code) : '\ufffd';
}

/** Decodes numeric references and the common named ones. Any other name stays as written. */
export function decodeEntities(text: string): string {
  return text.replace(ENTITY, (entity, code: string | undefined, name: string) =>
    code ? fromCode(Number(`0${code}`)) : (CHARACTERS[NAMES.split(' ').indexOf(name)] ?? entity),
  );
}
