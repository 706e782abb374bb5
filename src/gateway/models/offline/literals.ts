import type { Json } from '../../../protocol/json.js';
import type { Field, FieldKind, Values } from './fields.js';
import type { Phrase, Span } from './phrase.js';
import { NUMBER_WORDS } from './vocabulary.js';
import { conceptOf, conceptsOf, keywordsOf, stem, wordsOf } from './words.js';

const SHAPES: Partial<Record<FieldKind, RegExp>> = {
  url: /\bhttps?:\/\/[^\s\0]*[^\s\0.,;!?)]/gi,
  email: /(?<![\w.+-])[\w.+-]+@[\w-]+(?:\.[\w-]+)+/g,
  phone: /(?<![\w-])(?!\d{4}-\d\d-)\+?\(?\d[\d ().-]{5,18}\d\b/g,
};
const NUMBER = new RegExp(
  String.raw`(?<![\w.:/-])(?:-?[$€£]?(?:\d{1,3}(?:,\d{3})+|\d+)(?:[.,]\d+)?x?|x\d+|${NUMBER_WORDS.join('|')})(?![\w:/-])`,
  'gi',
);
const BOUNDS = {
  max: /\b(under|below|less than|cheaper than|at most|up to|max|maximum) $/i,
  min: /\b(over|above|more than|at least|min|minimum) $/i,
};
const OFF = /\b(off|disabled?|deactivate|no|not|without|false|stop|hide)\b/i;
const ON = /\b(on|enabled?|activate|yes|true)\b/i;

/** Emails, addresses and phone numbers, which are known by their shape. */
export function takeShapes(phrase: Phrase, fields: Field[]): Values {
  const values: Values = {};
  for (const field of fields) {
    const shape = SHAPES[field.kind];
    const spans = shape ? phrase.find(shape).slice(0, field.isList ? undefined : 1) : [];
    const texts = spans.map(({ text }) => text);
    const value = field.isList ? texts : texts[0];
    if (spans.length === 0 || value === undefined || !field.accepts(value)) continue;
    values[field.key] = value;
    spans.forEach((span) => phrase.take(span));
  }
  return values;
}

/** The enum values that the clause names, in its order. Takes their words. */
export function takeChoices(phrase: Phrase, field: Field, isShared: boolean): Json[] {
  const words = phrase.words().map((span) => ({ ...span, root: rootsOf(span.text) }));
  const named = field.choices.flatMap(({ value, label }) =>
    [label, typeof value === 'string' ? value : label].flatMap((spelling) => {
      const length = wordsOf(spelling).length;
      const roots = rootsOf(spelling);
      return words.flatMap((first, at) => {
        const run = words.slice(at, at + length);
        if (length === 0 || run.map(({ root }) => root).join(' ') !== roots) return [];
        const end = (run.at(-1)?.index ?? 0) + (run.at(-1)?.text.length ?? 0);
        return [{ value, index: first.index, text: phrase.rest.slice(first.index, end) }];
      });
    }),
  );
  // The "m" of "I'm" is not a size, and "large" inside "extra large" is not a second choice.
  const real = named
    .filter((span) => !/['’]$/.test(phrase.before(span)))
    .filter((span) => !named.some((other) => contains(other, span)))
    .sort((left, right) => left.index - right.index);

  // "From savings to checking" gives each field its own value.
  const pointed = real.filter((span) => pointsAt(phrase.before(span), field));
  const isSingle = !field.isList;
  const taken = isSingle && pointed.length > 0 ? pointed : real.slice(0, isShared ? 1 : undefined);
  const isOthers = (span: Span) =>
    isShared && /\b(from|to) (my |the )?$/i.test(phrase.before(span));
  const own = taken.filter((span) => pointed.includes(span) || !isOthers(span));
  const isRuledOut = (span: Span) =>
    /\b(off|disable|not|except) (the |my )?$/i.test(phrase.before(span)) ||
    /^( \w+)? off\W*$/i.test(phrase.after(span));
  own.forEach((span) => phrase.take(span));
  const wanted = own.filter((span) => !isRuledOut(span)).map(({ value }) => value);
  // "Dark mode off" leaves one choice if there are two.
  const others = field.choices.filter(({ value }) => own.every((span) => span.value !== value));
  const isOpposite = own.length > 0 && wanted.length === 0 && others.length === 1;
  return isOpposite ? others.map(({ value }) => value) : [...new Set(wanted)];
}

const rootsOf = (text: string) => wordsOf(text).map(stem).join(' ');

function contains(outer: Span, inner: Span): boolean {
  const covers = outer.index + outer.text.length >= inner.index + inner.text.length;
  return outer.text.length > inner.text.length && outer.index <= inner.index && covers;
}

/** Whether the words ahead of a value end by naming the field. */
export function pointsAt(before: string, field: Field): boolean {
  const last = wordsOf(before).filter((word) => !/^(my|the|is|of|as)$/.test(word));
  const [ownFirst] = wordsOf(field.name);
  const direction = /^(from|source|origin)$/.test(ownFirst ?? '') ? 'from' : 'to';
  if (/^(from|source|origin|to|destination|target)$/.test(ownFirst ?? '')) {
    return last.at(-1) === direction;
  }
  return field.concepts.has(conceptOf(last.at(last.at(-1) === 'to' ? -2 : -1) ?? ''));
}

export function readNumber(typed: string): number {
  const text = typed.trim().toLowerCase();
  if (NUMBER_WORDS.includes(text)) return NUMBER_WORDS.indexOf(text);
  return parseFloat(text.replace(/[$€£x]|,(?=\d{3}\b)/g, '').replace(',', '.'));
}

/** A number goes to the field that a word beside it names. The rest go in order. */
export function takeNumbers(phrase: Phrase, fields: Field[]): Values {
  const values: Values = {};
  // In "the red one" nothing is counted.
  const numbers = () =>
    phrase
      .find(NUMBER)
      .filter(
        (span) => !/^one$/i.test(span.text) || !/\b(this|that|the)\b/i.test(phrase.before(span)),
      );
  const give = (field: Field, span: Span | undefined) => {
    if (!span || field.key in values) return;
    const value = field.isList ? [readNumber(span.text)] : readNumber(span.text);
    // A number that the schema refuses is still this field's, and is asked for again.
    phrase.takeWithLead(span);
    values[field.key] = value;
  };

  const clues: ((span: Span, field: Field) => boolean)[] = [
    (span, { name }) =>
      Object.entries(BOUNDS).some(
        ([bound, words]) => name.startsWith(bound) && words.test(phrase.before(span)),
      ),
    (span, field) => {
      const [unit = ''] = wordsOf(phrase.after(span));
      const isUnit = field.concepts.has(conceptOf(unit));
      return isUnit || conceptsOf(field.description).has(conceptOf(unit));
    },
    (span, field) => pointsAt(phrase.before(span), field),
    (span, field) => /[$€£]/.test(span.text) && field.concepts.has(conceptOf('price')),
  ];
  for (const clue of clues) {
    for (const field of fields)
      give(
        field,
        numbers().find((span) => clue(span, field)),
      );
  }
  const isCount = (field: Field) => field.concepts.has(conceptOf('quantity'));
  for (const field of fields.filter((field) => field.required || isCount(field))) {
    give(field, numbers()[0]);
  }
  const [only] = fields;
  if (only && fields.length === 1)
    give(
      only,
      numbers().find((span) => /\bfor $/i.test(phrase.before(span))),
    );
  return values;
}

/** A flag is true if it is named, unless the words around it say "off". */
export function takeBoolean(
  phrase: Phrase,
  field: Field,
  isOnlyFlag: boolean,
): boolean | undefined {
  const names = keywordsOf(field.name).filter((word) => !/^(enabled?|only|include)$/.test(word));
  const concepts = new Set(names.map(conceptOf));
  const span = phrase.words().find(({ text }) => {
    const word = text.toLowerCase();
    return concepts.has(conceptOf(word)) || concepts.has(conceptOf(word.replace(/^un/, '')));
  });
  if (!span) {
    if (!isOnlyFlag || !field.required) return undefined;
    const said = phrase.find(new RegExp(`${OFF.source}|${ON.source}`, 'gi'))[0];
    if (said) phrase.take(said);
    return said && !OFF.test(said.text);
  }

  const [ahead = ''] = phrase
    .before(span)
    .split(/,| and | but /i)
    .slice(-1);
  const [behind = ''] = phrase.after(span).split(/,| and | but | with(?:out)? /i);
  const isUndone = !concepts.has(conceptOf(span.text.toLowerCase()));
  phrase.take(span);
  return !isUndone && !OFF.test(ahead) && !/\b(off|false|disabled|no)\b/i.test(behind);
}
