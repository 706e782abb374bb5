import { keywordsOf } from './words.js';

/** Stands in for each character that has been used. */
export const GAP = '\u0000';

const LEAD =
  /(\b(due|by|on|from|since|until|under|below|over|above|up to|(less|more|cheaper) than) )+$/i;

export interface Span {
  index: number;
  text: string;
}

/** A clause from which arguments are taken, so that no word serves twice. */
export class Phrase {
  /** The clause, with gaps. Positions never move. */
  rest: string;

  constructor(readonly text: string) {
    this.rest = text;
  }

  /** The pattern must be global. */
  find(pattern: RegExp): Span[] {
    return [...this.rest.matchAll(pattern)].map((match) => ({
      index: match.index,
      text: match[0],
    }));
  }

  take({ index, text }: Span): void {
    const after = this.rest.slice(index + text.length);
    this.rest = this.rest.slice(0, index) + GAP.repeat(text.length) + after;
  }

  /** Takes a value along with the words, such as "due on", that only brought it in. */
  takeWithLead(span: Span): void {
    const lead = LEAD.exec(this.before(span))?.[0] ?? '';
    this.take({ index: span.index - lead.length, text: lead + span.text });
  }

  words(): Span[] {
    return this.find(/[\p{L}\p{N}]+/gu);
  }

  keywords(): string[] {
    return keywordsOf(this.rest);
  }

  /** The unused text just ahead of a span. */
  before({ index }: Span): string {
    return (
      this.rest
        .slice(Math.max(0, index - 40), index)
        .split(GAP)
        .at(-1) ?? ''
    );
  }

  after({ index, text }: Span): string {
    const end = index + text.length;
    return this.rest.slice(end, end + 40).split(GAP)[0] ?? '';
  }
}
