import type { Action } from './actions.js';
import { QUOTED } from './clauses.js';
import { strayWords, type Filling } from './filling.js';
import type { Memory } from './memory.js';
import { idsIn } from './references.js';
import { canChange, conceptOf, isTypoOf, isVerb, keywordsOf, verbMeans, wordsOf } from './words.js';

const QUESTION = /^\W*(is|are|was|were|did|does|do|has|have|why)\b/i;
/** A capitalized word, unless it says how or when, as in "with PayPal". */
const NAME = /(?<= )(?<!\b(?:with|using|by|to|on|in|at|next|\p{Lu}\p{L}*) )\p{Lu}\p{Ll}+/gu;

const AFTER_OBJECT = /\b(?:it|with|using|by|because|(?<!(?:want|like|need|go) )to)\b/i;

/** How the words of a clause bear on one action. */
export interface Evidence {
  /** What the clause asks to have done, if it says. */
  verb?: string;
  verbFits: boolean;
  /** The nouns of the action's name that the clause has. */
  nouns: string[];
  /** Those that it has in the same number: "bookings" is not quite "booking". */
  exactNouns: string[];
  /** How many other words it shares with the description. */
  described: number;
  /** Words that nothing explains. */
  stray: string[];
  /** Some of them say what the verb is to act on. */
  namesObject: boolean;
  /** It names something that the action has no argument for, and that is not in view. */
  namesAnother: boolean;
}

/** `subjects` are what all the offered actions act on. */
export function weigh(
  action: Action,
  { phrase }: Filling,
  subjects: Set<string>,
  memory: Memory,
): Evidence {
  const clause = phrase.text.replace(QUOTED, ' ');
  const verb = verbOf(clause, action);
  const words = keywordsOf(clause);
  const others = words.filter((_, at) => at !== words.indexOf(verb ?? ''));
  const sayingsOf = (noun: string) =>
    others.filter((word) => conceptOf(word) === conceptOf(noun) || isTypoOf(word, noun));
  const nouns = action.nouns.filter((noun) => sayingsOf(noun).length > 0);
  const described = others
    .map(conceptOf)
    .filter((concept) => action.concepts.has(concept) && !action.subject.has(concept));

  const stray = strayWords(phrase, action).filter(
    (word) =>
      word !== verb && !memory.isInView(word) && !nouns.some((noun) => isTypoOf(word, noun)),
  );
  // "The red order" singles one out, as do an id, a name, and a word from a list.
  const singlesOut = (word: string) =>
    /^\d{3,}$/.test(word) ||
    memory.isListed(word) ||
    names.includes(word) ||
    subjects.has(conceptOf(words[words.indexOf(word) + 1] ?? ''));
  const names = wordsOf(phrase.rest.match(NAME)?.join(' ') ?? '');
  const ids = idsIn(phrase, subjects).flatMap(({ text }) => wordsOf(text));
  const namesAnother = stray.some((word) => ids.includes(word) || singlesOut(word));

  return {
    verb,
    verbFits: verb !== undefined && does(action, verb),
    namesObject: wordsOf(clause.split(AFTER_OBJECT)[0] ?? '').some((word) => stray.includes(word)),
    nouns,
    exactNouns: nouns.filter((noun) =>
      sayingsOf(noun).some((word) => word.endsWith('s') === noun.endsWith('s')),
    ),
    described: new Set(described).size,
    stray,
    namesAnother,
  };
}

function does({ verbs, mutates, description }: Action, verb: string): boolean {
  // "Confirm the form, which books the room" books.
  const isEffect = mutates && canChange(verb) && description.includes(`which ${verb}s `);
  return isEffect || verbs.some((own) => verbMeans(verb, own));
}

function verbOf(clause: string, action: Action): string | undefined {
  // A question only ever asks to be shown something.
  if (QUESTION.test(clause)) return 'what';
  const words = keywordsOf(clause);
  const [first = '', second = ''] = words;

  // "Go and pay" and "make a payment" say their verb second.
  const isLight = /^(go|make|help|try)$/.test(first) && !/\bgo (back )?to\b/i.test(clause);
  const meant = isLight && action.verbs.find((own) => verbMeans(second, own) && canChange(own));
  if (meant) return meant;
  if (isVerb(first) || action.verbs.includes(first)) return first;
  return words.find((word) => action.verbs.includes(word));
}
