import { html } from 'lit';

/** What draws nothing or reorders its neighbours. A line break or a tab shows as itself. */
const HIDDEN = /((?![\n\t])[\p{Cc}\p{Cf}\p{Cs}\p{Zl}\p{Zp}\p{DI}\u2800\ufffc])/u;

/** The text, with each hidden character replaced by a mark that names it. */
export function revealed(text: string) {
  // Splitting on a group puts the matches at the odd places.
  return text.split(HIDDEN).map((piece, at) => (at % 2 ? mark(piece) : piece));
}

function mark(character: string) {
  const code = (character.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, '0');
  return html`<mark dir="ltr">U+${code}</mark>`;
}
