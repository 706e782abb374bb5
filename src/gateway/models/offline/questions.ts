import { isRecord, type Json } from '../../../protocol/json.js';
import type { AskUserPrompt } from '../../../protocol/prompts.js';
import type { CallResult } from '../../../protocol/record.js';
import type { Action } from './actions.js';
import { takeMoments, takesMoment } from './dates.js';
import { textOf, typeOf, type Field } from './fields.js';
import type { Surroundings } from './filling.js';
import { readNumber, takeChoices } from './literals.js';
import { parseJson, scalarsIn, type Thing } from './memory.js';
import { Phrase } from './phrase.js';
import { References } from './references.js';
import { capitalized } from './words.js';

export type Prompt = Omit<AskUserPrompt, 'id'>;

/** Within the limits of `ask_user`. */
export const MAX_PROMPTS = 10;
const MAX_OPTIONS = 50;
const MAX_LABEL = 120;
const MAX_HINT = 300;

const optionValue = (value: Json) => textOf(value) || JSON.stringify(value);

/** `things` are what an id may be chosen from. */
export function promptFor(field: Field, action: Action, things: Thing[]): Prompt {
  const choice = field.isList ? 'multiple' : 'single';
  const options =
    field.kind === 'id'
      ? things.map((thing) => ({ value: String(thing.id), label: labelOf(thing) }))
      : field.choices.map(({ value, label }) => ({
          value: optionValue(value),
          label: capitalized(label).slice(0, MAX_LABEL),
        }));
  const isOfferable = options.every(({ value }) => value !== '' && value.length <= MAX_HINT);
  if (options.length > 0 && options.length <= MAX_OPTIONS && isOfferable) {
    const noun = field.kind === 'id' ? nounOf(field, action) : field.label.toLowerCase();
    const question = /^(from|to)$/.test(noun) ? `${capitalized(noun)} which?` : `Which ${noun}?`;
    const distinct = [...new Map(options.map((option) => [option.value, option])).values()];
    return { question: question.slice(0, MAX_HINT), kind: choice, options: distinct };
  }

  const label = field.label.slice(0, MAX_LABEL);
  const hint = [field.description.slice(0, MAX_HINT), limitsOf(field)].filter(Boolean).join(' ');
  const withHint = (question: string) => (hint ? `${question} ${hint}` : question);
  const what = withHint(`What should I use for “${label}”?`);
  if (field.isList) return { question: `${what} Separate several with commas.`, kind: 'text' };
  switch (field.kind) {
    case 'boolean':
      return { question: withHint(`${capitalized(label)}?`), kind: 'confirm' };
    case 'date':
      return {
        question: /date|day/i.test(label)
          ? `Which ${label.toLowerCase()}?`
          : `Which date for “${label}”?`,
        kind: 'date',
      };
    case 'number':
      return { question: what, kind: 'number' };
    case 'id':
      return { question: withHint(`Which ${nounOf(field, action)}?`), kind: 'text' };
    default:
      return { question: what, kind: 'text' };
  }
}

function nounOf(field: Field, action: Action): string {
  const named = field.label.toLowerCase().replace(/ ?\b(ids?|uuid|ref|reference|number)$/, '');
  return named.slice(0, MAX_LABEL) || action.nouns.at(-1) || 'one';
}

function limitsOf({ kind, schema: { minimum, maximum } }: Field): string {
  if (kind === 'json') return '(As JSON.)';
  if (kind === 'date-time') return '(A day and a time.)';
  const limits = [
    typeof minimum === 'number' ? `at least ${minimum}` : '',
    // Schema libraries write the largest safe integer where there is no limit.
    typeof maximum === 'number' && maximum < Number.MAX_SAFE_INTEGER ? `at most ${maximum}` : '',
  ].filter((limit) => limit && !limit.includes(String(Number.MIN_SAFE_INTEGER)));
  return limits.length > 0 ? `(${capitalized(limits.join(', '))}.)` : '';
}

function labelOf({ id, record }: Thing): string {
  const details = [...new Set(scalarsIn(record))].filter(
    (text) => text.trim() && text !== String(id),
  );
  return [String(id), ...details.slice(0, 3)].join(' · ').slice(0, MAX_LABEL);
}

/** The answers to an `ask_user` call, in the order of its prompts. */
export function answersIn({ content }: CallResult): Json[] {
  const parsed = parseJson(content);
  const answers = isRecord(parsed) && Array.isArray(parsed.answers) ? parsed.answers : [];
  return answers.map((entry) => (isRecord(entry) ? (entry.answer ?? null) : null));
}

/** Turns an answer into the field's type. Whether the schema takes it is checked later. */
export function readAnswer(answer: Json, field: Field, action: Action, around: Surroundings): Json {
  const read = (item: Json) =>
    typeof item === 'string' ? readTyped(item.trim(), field, action, around) : item;
  if (!field.isList || field.kind === 'json') return read(answer);
  const items = typeof answer === 'string' ? answer.split(',') : [answer].flat();
  return items.filter((item) => item !== '').flatMap(read);
}

function readTyped(
  text: string,
  field: Field,
  action: Action,
  { memory, now }: Surroundings,
): Json {
  const chosen = field.choices.find(({ value }) => optionValue(value) === text);
  if (chosen) return chosen.value;
  const phrase = new Phrase(text);
  if (takesMoment(field)) return takeMoments(phrase, [field], { now, action })[field.key] ?? text;

  switch (field.kind) {
    case 'id': {
      const references = new References(field, action, memory);
      const exact = memory.things(field, action).find(({ id }) => String(id) === text);
      const [spelled] = exact ? [references.fit(exact.id)] : references.takeSpelled(phrase);
      const [described, rival] = references.takeDescribed(phrase);
      return (
        spelled ??
        references.fit(rival ? undefined : described?.id) ??
        references.read(text) ??
        text
      );
    }
    case 'choice':
      return takeChoices(phrase, field, false)[0] ?? text;
    case 'number':
      return Number.isNaN(readNumber(text)) ? text : readNumber(text);
    case 'boolean':
      return /^(y(es)?|no?|true|false)\W*$/i.test(text) ? /^[yt]/i.test(text) : text;
    case 'json':
      return typeOf(field.schema) === 'string' ? text : (parseJson(text) ?? text);
    default:
      return text;
  }
}
