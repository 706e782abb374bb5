import type { Json } from '../../../protocol/json.js';
import type { Action } from './actions.js';
import { takeMoments, takesMoment } from './dates.js';
import type { Field, FieldKind, Values } from './fields.js';
import { takeCued, takeRemainder, takeVerbatim } from './free-text.js';
import { takeBoolean, takeChoices, takeNumbers, takeShapes } from './literals.js';
import type { Memory, Thing } from './memory.js';
import { Phrase } from './phrase.js';
import { PRONOUN, References } from './references.js';
import { conceptOf, isVerb } from './words.js';

export interface Surroundings {
  memory: Memory;
  now: Date;
}

/** What a clause gives an action. */
export interface Filling {
  values: Values;
  /** By field: things that fit the user's words equally well. */
  ties: Record<string, Thing[]>;
  /** How many fields the user's own words spoke to. */
  stated: number;
  /** How many of those are not free text, which any words would fill. */
  recognized: number;
  /** The clause, less what the arguments used. */
  phrase: Phrase;
}

/** Takes the surest things first, so that the "14" of "14 March" is not a quantity. */
export function fill(clause: string, action: Action, { memory, now }: Surroundings): Filling {
  const phrase = new Phrase(clause);
  const values: Values = {};
  const ties: Filling['ties'] = {};
  const refused = new Set<string>();
  const open = (...kinds: FieldKind[]) =>
    action.fields.filter(({ kind, key }) => kinds.includes(kind) && !(key in values));
  const give = (field: Field, found: Json[]) => {
    if (found.length === 0) return;
    if (field.isList) values[field.key] = found;
    else if (found.length === 1) values[field.key] = found[0] ?? null;
    else refused.add(field.key);
  };
  const references = (field: Field) => new References(field, action, memory);

  Object.assign(values, takeVerbatim(phrase, open('text')));
  Object.assign(values, takeShapes(phrase, action.fields));
  for (const field of open('id')) give(field, references(field).takeSpelled(phrase));
  Object.assign(values, takeMoments(phrase, action.fields, { now, action }));
  for (const field of open('choice').filter((choice) => !takesMoment(choice))) {
    const isShared = action.fields.some((other) => other !== field && sharesChoices(field, other));
    give(field, takeChoices(phrase, field, isShared));
  }
  Object.assign(values, takeNumbers(phrase, open('number')));
  const flags = open('boolean');
  for (const field of flags)
    give(field, [takeBoolean(phrase, field, flags.length === 1) ?? []].flat());
  for (const field of open('id')) give(field, references(field).takeNumbered(phrase));
  for (const field of open('text')) Object.assign(values, takeCued(phrase, field, action));
  for (const field of open('id')) {
    const things = references(field).takeDescribed(phrase);
    if (things.length > 1) ties[field.key] = things;
    else give(field, [references(field).fit(things[0]?.id) ?? []].flat());
  }
  Object.assign(values, takeRemainder(phrase, open('text'), action));

  const spoken = action.fields.filter(
    ({ key }) => key in values || key in ties || refused.has(key),
  );
  // "The Oslo booking" must not fall back on whichever booking is open.
  const meansFocus = PRONOUN.test(phrase.rest) || strayWords(phrase, action).length === 0;
  for (const field of open('id').filter(
    ({ key, required }) => required && !(key in ties) && !refused.has(key),
  )) {
    const id = meansFocus ? references(field).fit(memory.focus(field, action)?.id) : undefined;
    if (id !== undefined) give(field, [id]);
  }
  for (const { key, required, fallback } of action.fields) {
    if (required && fallback !== undefined && !refused.has(key)) values[key] ??= fallback;
  }
  const recognized = spoken.filter(({ kind }) => kind !== 'text').length;
  return { values, ties, stated: spoken.length, recognized, phrase };
}

/** The words that neither the action nor its arguments account for. */
export function strayWords(phrase: Phrase, action: Action): string[] {
  return phrase.keywords().filter((word, at) => {
    const concept = conceptOf(word);
    const isField = action.fields.some(({ concepts }) => concepts.has(concept));
    return !action.concepts.has(concept) && !isField && !(at === 0 && isVerb(word));
  });
}

function sharesChoices(field: Field, other: Field): boolean {
  return field.choices.some(({ value }) => other.choices.some((choice) => choice.value === value));
}
