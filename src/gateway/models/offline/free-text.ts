import type { Action } from './actions.js';
import { QUOTED } from './clauses.js';
import type { Field, Values } from './fields.js';
import { pointsAt } from './literals.js';
import { GAP, type Phrase, type Span } from './phrase.js';
import { FILLER } from './vocabulary.js';
import { conceptOf, isVerb, readable, verbMeans, wordsOf } from './words.js';

/** Words that bring in a value, and the fields that such a value suits. */
const CUES: [field: RegExp, cue: RegExp][] = [
  [/\b(title|name|label|subject)$/, /\b(called|named|titled|under the name( of)?) /gi],
  [/\b(subject|topic)$/, /\babout /gi],
  [/\breason$/, /\b(because( of)?|due to|since) /gi],
  [/^(from|origin|source)\b/, /\bfrom /gi],
  [/^(to|destination|recipient|assignee|payee)\b/, /\bto /gi],
  [/\b(city|location|place|country|destination|region)$/, /\b(in|near|at|to|for) /gi],
  [/\b(author|artist)$/, /\bby /gi],
];
const PROSE = /\b(message|body|text|note|comment|content|description|title|reason)$/;
const QUERY = /\b(q|query|search|keywords?|terms?)$/;
const DICTATED = /(?:: |\b(?:saying|that says) )[^\0]+/gi;
/** A short value, such as a city, ends where the next detail begins. */
const NEXT_DETAIL = /,| (?:from|to|on|at|for|in|with|by|about|under|and|because)(?: |$)/i;

const matches = (field: Field, names: RegExp) => names.test(readable(field.name));
const valueOf = (field: Field, text: string) =>
  field.isList ? text.split(/, ?(?:and )?| and /).filter(Boolean) : text;

/** Quoted and dictated text goes first, since it may hold dates and numbers that are only text. */
export function takeVerbatim(phrase: Phrase, fields: Field[]): Values {
  const values: Values = {};
  const give = (field: Field | undefined, span: Span, text: string) => {
    if (!field) return;
    const earlier = values[field.key];
    values[field.key] = field.isList ? [...[earlier ?? []].flat(), text] : text;
    phrase.take(span);
  };
  const open = () => fields.filter((field) => field.isList || !(field.key in values));
  const pointedAt = (span: Span) =>
    open().find((field) => pointsAt(phrase.before(span), field) || isCued(phrase, span, field));

  for (const span of phrase.find(QUOTED)) {
    const field = pointedAt(span) ?? open().find(({ required }) => required) ?? open()[0];
    give(field, span, span.text.slice(1, -1));
  }
  for (const span of phrase.find(DICTATED)) {
    const prose = open().filter((field) => matches(field, PROSE));
    const named = span.text.startsWith(':') ? pointedAt(span) : undefined;
    const field = named ?? prose.find(({ required }) => required) ?? prose[0];
    give(field, span, span.text.replace(/^(:|saying|that says) /i, '').trim());
  }
  return values;
}

function isCued(phrase: Phrase, span: Span, field: Field): boolean {
  const before = phrase.before(span);
  return CUES.some(
    ([names, cue]) => matches(field, names) && new RegExp(`${cue.source}$`, 'i').test(before),
  );
}

/** Text that follows a cue such as "called", or the field's own name. */
export function takeCued(phrase: Phrase, field: Field, action: Action): Values {
  const byCue = CUES.filter(([names]) => matches(field, names)).flatMap(([, cue]) =>
    phrase.find(cue),
  );
  const byName = phrase
    .find(/[\p{L}\p{N}]+(?: is| to| of| as| ?=)? /gu)
    .filter(({ text }) => field.concepts.has(conceptOf(wordsOf(text)[0] ?? '')))
    // "Add a note to order 7" names the action, and gives no note.
    .filter(({ text }) => !matches(field, PROSE) || !isActionWord(text, action));

  for (const cue of [...byName, ...byCue]) {
    const index = cue.index + cue.text.length;
    const [run = ''] = phrase.rest.slice(index).split(GAP);
    const [text = ''] = matches(field, PROSE) ? [run] : run.split(NEXT_DETAIL);
    const [first = ''] = wordsOf(text);
    const value = trimmed(
      text,
      (word) => FILLER.has(word),
      phrase.rest[index + text.length] === GAP,
    );
    if (!value || action.verbs.some((verb) => verbMeans(first, verb))) continue;
    phrase.take({ index: cue.index, text: cue.text + text });
    return { [field.key]: valueOf(field, value) };
  }
  return {};
}

/** What is left of the clause is the one text that the action still needs. */
export function takeRemainder(phrase: Phrase, open: Field[], action: Action): Values {
  const needed = open.filter(({ required }) => required);
  const field = needed.length > 0 ? needed[0] : open.find((text) => matches(text, QUERY));
  if (!field || (needed.length > 1 && !matches(field, PROSE))) return {};

  let hasVerb = false;
  const isFrame = (word: string) => {
    if (FILLER.has(word) || /^(new|list)$/.test(word)) return true;
    if (action.subject.has(conceptOf(word)) || field.concepts.has(conceptOf(word))) return true;
    // Only the first verb is the request's: "add buy milk" adds "buy milk".
    const isRequest = !hasVerb && (isVerb(word) || action.verbs.includes(word));
    hasVerb ||= isRequest;
    return isRequest;
  };
  for (const span of phrase.find(/[^\0]+/g)) {
    const value = trimmed(span.text, isFrame, true, true);
    if (!value) continue;
    phrase.take(span);
    return { [field.key]: valueOf(field, value) };
  }
  return {};
}

function isActionWord(text: string, action: Action): boolean {
  const [word = ''] = wordsOf(text);
  return action.subject.has(conceptOf(word)) || action.verbs.some((verb) => verbMeans(word, verb));
}

/** Drops closing punctuation, and framing words from the ends that are asked for. */
function trimmed(
  text: string,
  isFrame: (word: string) => boolean,
  atEnd: boolean,
  atStart = false,
) {
  const tokens = text.split(/\s+/).filter(Boolean);
  const frames = (token: string | undefined) =>
    token !== undefined && wordsOf(token).every(isFrame);
  while (atStart && frames(tokens[0])) tokens.shift();
  while ((atEnd && frames(tokens.at(-1))) || /^please\W*$/i.test(tokens.at(-1) ?? '')) tokens.pop();
  return tokens.join(' ').replace(/[,.!?]{1,3}$/, '');
}
