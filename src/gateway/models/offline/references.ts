import type { Json } from '../../../protocol/json.js';
import type { Action } from './actions.js';
import { textOf, typeOf, type Field } from './fields.js';
import { scalarsIn, type Memory, type Thing } from './memory.js';
import type { Phrase, Span } from './phrase.js';
import { FILLER, ORDINALS } from './vocabulary.js';
import { conceptOf, conceptsOf, isVerb, wordsOf } from './words.js';

const TOKEN = /#?[\p{L}\p{N}]+(?:[-_][\p{L}\p{N}]+)*/gu;
const NOT_AN_ID = /^(\d+(st|nd|rd|th|am|pm|h|x)|x\d+|\d{4}-\d\d-\d\d.*|\d+-\d+)$/i;
const EXCLUSION = /\b(except|other than|apart from|but|not)\b/i;
const EXAMPLE_ID = /\b([a-z]+[-_]?)\d+\b/i;
export const PRONOUN = /\b(it|(this|that|same)(?= one\b|\W*$))\b/i;

const bare = (id: Thing['id']) => wordsOf(String(id)).join('');

/** Tokens that can hardly be anything but an id: "A-17", "#17", or a number after one of `nouns`. */
export function idsIn(phrase: Phrase, nouns: Set<string>): Span[] {
  return phrase.find(TOKEN).filter((span) => {
    if (!/\d/.test(span.text) || NOT_AN_ID.test(span.text)) return false;
    if (/\D/.test(span.text)) return true;
    const previous = wordsOf(phrase.before(span)).at(-1) ?? '';
    return /^(id|number|no|ref)$/.test(previous) || nouns.has(conceptOf(previous));
  });
}

/** Finds which things a clause means, for one id field. */
export class References {
  readonly #things: Thing[];

  constructor(
    private readonly field: Field,
    private readonly action: Action,
    private readonly memory: Memory,
  ) {
    this.#things = memory.things(field, action);
  }

  /** Ids that are spelled out, however loosely: "a17" and "A 17" both mean a known "A-17". */
  takeSpelled(phrase: Phrase): Json[] {
    const { field, action } = this;
    const known = new Map(this.#things.map(({ id }) => [bare(id), id]));
    const sure = idsIn(phrase, new Set([...field.concepts, ...action.subject]));
    const found: Json[] = [];

    for (const span of phrase.find(TOKEN)) {
      const continuesList = found.length > 0 && /^(,|,? and) $/.test(phrase.before(span));
      if (found.length > 0 && !field.isList && !continuesList) continue;
      const prefix = /\p{L}+ $/u.exec(phrase.before(span))?.[0] ?? '';
      const joined = { index: span.index - prefix.length, text: prefix + span.text };
      const exact = [span, joined].find(({ text }) => /\D/.test(text) && known.has(bare(text)));
      const isSure =
        sure.some(({ index }) => index === span.index) ||
        (continuesList && /^\d+$/.test(span.text));
      if (!exact && !isSure) continue;
      // An id that the schema refuses is kept as typed, so that the user is told.
      found.push(
        (exact ? this.fit(known.get(bare(exact.text))) : this.read(span.text)) ?? span.text,
      );
      phrase.take(exact ?? span);
    }
    return found;
  }

  /** Once other fields have had their numbers, one that is left over is the id. */
  takeNumbered(phrase: Phrase): Json[] {
    const numbers = phrase.find(/(?<![\w.:/-])\d+(?![\w:/-]|\.\d)/g);
    return numbers.slice(0, this.field.isList ? undefined : 1).flatMap((span) => {
      const id = this.read(span.text);
      if (id !== undefined) phrase.take(span);
      return id ?? [];
    });
  }

  /** "The second one", or "the Lisbon one". Gives every thing that fits equally well. */
  takeDescribed(phrase: Phrase): Thing[] {
    if (EXCLUSION.test(phrase.rest)) return [];
    const words = phrase.words();
    const rows = this.memory.latestList(this.field, this.action);
    for (const span of words) {
      const row = /\b(the|my) $/i.test(phrase.before(span)) && rowAt(span.text, rows);
      if (!row) continue;
      phrase.take(span);
      return [row];
    }

    const telling = words.filter(({ text }, at) => {
      const [word = ''] = wordsOf(text);
      const isOwnWord = this.action.subject.has(conceptOf(word)) || (at === 0 && isVerb(word));
      return !FILLER.has(word) && !isOwnWord && !this.action.verbs.includes(word);
    });
    const matches = this.#things.map((thing) => {
      const concepts = conceptsOf(scalarsIn(thing.record).join(' '));
      const spans = telling.filter(({ text }) => concepts.has(conceptOf(wordsOf(text)[0] ?? '')));
      return { thing, spans };
    });
    const most = Math.max(1, ...matches.map(({ spans }) => spans.length));
    const best = matches.filter(({ spans }) => spans.length === most);
    best[0]?.spans.forEach((span) => phrase.take(span));
    return best.map(({ thing }) => thing);
  }

  /** A typed id, as the page would write it. */
  read(typed: string): Json | undefined {
    const text = typed.replace(/^#/, '');
    const isDigits = /^\d+$/.test(text);
    const alike = this.#things.filter(
      ({ id }) => bare(id) === bare(text) || (isDigits && bare(id).replace(/^\D+/, '') === text),
    );
    if (alike.length === 1) return this.fit(alike[0]?.id);

    const { description, schema } = this.field;
    const examples = [...this.#things.map(({ id }) => id), schema.examples, description];
    const prefix = EXAMPLE_ID.exec(examples.flat().map(textOf).join(' '))?.[1] ?? '';
    const [, letters = '', digits] = /^([a-z]*)[-_]?(\d+)$/i.exec(text) ?? [];
    const isLikeExample = digits && (isDigits || bare(letters) === bare(prefix));
    const forms = [isLikeExample ? prefix + digits : text, text, text.toUpperCase()];
    return forms.map((form) => this.fit(form)).find((id) => id !== undefined);
  }

  /** The id in the field's type, if the schema takes it. */
  fit(id: Thing['id'] | undefined): Json | undefined {
    if (id === undefined) return undefined;
    const { schema, isList } = this.field;
    const type = typeOf(schema);
    const value = type === 'number' || type === 'integer' ? Number(id) : String(id);
    return !Number.isNaN(value) && this.field.accepts(isList ? [value] : value) ? value : undefined;
  }
}

function rowAt(typed: string, rows: Thing[]): Thing | undefined {
  const word = typed.toLowerCase();
  if (word === 'last') return rows.at(-1);
  const place = /^\d+(st|nd|rd|th)$/.test(word) ? parseInt(word) - 1 : ORDINALS.indexOf(word);
  return rows[place];
}
