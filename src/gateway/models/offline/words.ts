import { CHANGING_VERBS, FILLER, LOOKING_VERBS, NOUNS } from './vocabulary.js';

/** Lower-case words without accents. Splits `bookingId` and `booking_id` alike. */
export function wordsOf(text: string): string[] {
  const spaced = text.replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2');
  const plain = spaced.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();
  return plain.match(/[\p{L}\p{N}]+/gu) ?? [];
}

export function keywordsOf(text: string): string[] {
  return wordsOf(text).filter((word) => !FILLER.has(word));
}

/** Crude, but the same for both sides of a comparison. */
export function stem(word: string): string {
  if (word.length <= 3) return word;
  return word
    .replace(/ie[sd]$/, 'y')
    .replace(/(?<![su])s$/, '')
    .replace(/(?<=.{3})(ing|ed|ment|ation)$/, '')
    .replace(/(?<=.{3})e$/, '')
    .replace(/(?<=.{2})(\p{L})\1$/u, '$1');
}

function groupsByWord(groups: string[][], key: (word: string) => string) {
  const index = new Map<string, string[]>();
  for (const group of groups) {
    const [name = ''] = group;
    for (const word of group) index.set(key(word), [...(index.get(key(word)) ?? []), name]);
  }
  return index;
}

// Verbs are not stemmed: "booking" and "cancelled" ask for nothing to be done.
const VERB_GROUPS = groupsByWord([...LOOKING_VERBS, ...CHANGING_VERBS], (verb) => verb);
const NOUN_GROUPS = groupsByWord(NOUNS, stem);
const LOOKING = new Set(LOOKING_VERBS.flat());
const CHANGING = new Set(CHANGING_VERBS.flat());

export const isVerb = (word: string) => VERB_GROUPS.has(word);
export const canLook = (verb: string) => LOOKING.has(verb);
export const canChange = (verb: string) => CHANGING.has(verb);

/** What a verb may mean. A verb that names a group means just that. */
export function sensesOf(verb: string): string[] {
  const groups = VERB_GROUPS.get(verb) ?? [];
  return groups.includes(verb) ? [verb] : groups;
}

/** Whether someone who says `said` may mean an action whose verb is `declared`. */
export function verbMeans(said: string, declared: string): boolean {
  if (stem(said) === stem(declared)) return true;
  return sensesOf(declared).some((sense) => VERB_GROUPS.get(said)?.includes(sense));
}

/** The same for a noun, its plural and its synonyms. */
export function conceptOf(word: string): string {
  const root = stem(word);
  const group = NOUN_GROUPS.get(root)?.[0];
  return group ? stem(group) : root;
}

export function conceptsOf(text: string): Set<string> {
  return new Set(keywordsOf(text).map(conceptOf));
}

/** One letter missing, added or swapped with its neighbour, in a word long enough to tell. */
export function isTypoOf(typed: string, word: string): boolean {
  if (word.length < 5 || typed.length < 5 || typed[0] !== word[0]) return false;
  let at = 0;
  while (at < word.length && typed[at] === word[at]) at += 1;
  const swapped = word.slice(0, at) + word.charAt(at + 1) + word.charAt(at) + word.slice(at + 2);
  const without = (text: string) => text.slice(0, at) + text.slice(at + 1);
  return typed === swapped || typed === without(word) || without(typed) === word;
}

/** `checkInDate` becomes "check in date". */
export function readable(name: string): string {
  return name
    .replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2')
    .replace(/[_\s]+/g, ' ')
    .trim()
    .toLowerCase();
}

export function capitalized(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
