import type { Action } from './actions.js';
import { leadingWord, QUOTED } from './clauses.js';
import { fill, strayWords, type Filling, type Surroundings } from './filling.js';
import { idsIn, PRONOUN } from './references.js';
import { canChange, canLook, conceptOf, isTypoOf, isVerb, keywordsOf, verbMeans } from './words.js';

export interface Match {
  action: Action;
  filling: Filling;
  score: number;
  /** It does what was asked. Otherwise it only concerns the same thing. */
  isDirect: boolean;
}

const POINTS = {
  ownVerb: 4,
  similarVerb: 3,
  /** Shared among the nouns of the name. */
  nouns: 4,
  sameNumber: 0.5,
  describedWord: 0.75,
  recognizedValue: 2,
  otherValue: 0.5,
  missingValue: -0.75,
  unusedId: -3,
};
/** Matches closer than this are a question for the user. */
const TIE = 0.25;
const NEGATION = /^\W*(please,? )?(i )?(do not|don['’]?t|never|no need)\b/i;
const QUESTION = /^\W*(is|are|was|were|did|does|do|has|have|why)\b(?! (it|that|this)\W*$)/i;

export const isNegated = (clause: string) => NEGATION.test(clause);

/** The actions that concern a clause, the best first. */
export function rank(typed: string, actions: Action[], surroundings: Surroundings): Match[] {
  const clause = withVerbMended(typed, actions);
  const subjects = new Set(actions.flatMap(({ subject }) => [...subject]));
  return actions
    .flatMap(
      (action) =>
        judge(clause, action, fill(clause, action, surroundings), subjects, surroundings) ?? [],
    )
    .sort((left, right) => right.score - left.score);
}

/** The best direct match, and any that are as good. */
export function leaders(matches: Match[]): Match[] {
  const direct = matches.filter(({ isDirect }) => isDirect);
  return direct.filter(({ score }) => score >= (direct[0]?.score ?? 0) - TIE);
}

function withVerbMended(clause: string, actions: Action[]): string {
  const typed = leadingWord(clause);
  if (isVerb(typed) || actions.some(({ concepts }) => concepts.has(conceptOf(typed))))
    return clause;
  const meant = actions.flatMap(({ verbs }) => verbs).find((verb) => isTypoOf(typed, verb));
  return meant ? clause.replace(new RegExp(typed, 'i'), meant) : clause;
}

function judge(
  clause: string,
  action: Action,
  filling: Filling,
  subjects: Set<string>,
  { memory }: Surroundings,
): Match | undefined {
  const words = keywordsOf(clause.replace(QUOTED, ' '));
  const verb = verbOf(clause, words, action);
  const others = words.filter((word) => word !== verb);
  const nouns = action.nouns.filter((noun) =>
    others.some((word) => conceptOf(word) === conceptOf(noun) || isTypoOf(word, noun)),
  );
  const described = new Set(
    others.map(conceptOf).filter((word) => action.concepts.has(word) && !action.subject.has(word)),
  );
  const verbFits = verb !== undefined && action.verbs.some((own) => verbMeans(verb, own));
  const stray = strayWords(filling.phrase, action).filter(
    (word) => !memory.isInView(word) && !nouns.some((noun) => isTypoOf(word, noun)),
  );
  const unusedIds = idsIn(filling.phrase, subjects).filter(({ text }) => !memory.isInView(text));
  const takesId = action.fields.some(({ kind }) => kind === 'id');

  // "Delete my account" is not `delete_task`, though "delete it" and "delete the red one" may be.
  const namesOther = stray.some((word) => subjects.has(conceptOf(word)));
  const isAboutIt =
    nouns.length > 0 ||
    filling.recognized > 0 ||
    described.size > stray.length ||
    (verbFits && filling.stated > 0 && !/^(what|how|who|when|which|tell)$/.test(verb)) ||
    (verbFits && takesId && /\b(the|one)\b/i.test(clause) && !namesOther && !isAsking(verb)) ||
    (verbFits &&
      stray.length === 0 &&
      (action.mutates || PRONOUN.test(clause) || action.verbs[0] === verb));
  if (!isAboutIt) return undefined;

  const missing = action.fields.filter(({ required, key }) => required && !(key in filling.values));
  const score =
    (verbFits ? (action.verbs[0] === verb ? POINTS.ownVerb : POINTS.similarVerb) : 0) +
    (POINTS.nouns * nouns.length) / Math.max(1, action.nouns.length) +
    POINTS.sameNumber *
      nouns.filter((noun) =>
        others.some(
          (word) =>
            word.endsWith('s') === noun.endsWith('s') && conceptOf(word) === conceptOf(noun),
        ),
      ).length +
    POINTS.describedWord * Math.min(described.size, 3) +
    POINTS.recognizedValue * filling.recognized +
    POINTS.otherValue * (filling.stated - filling.recognized) +
    POINTS.missingValue * Math.min(missing.length, 2) +
    POINTS.unusedId * Math.min(unusedIds.length, 1);

  const isDirect = action.mutates
    ? (verbFits || (verb === undefined && setsValue(action, filling))) &&
      (takesId || unusedIds.length === 0)
    : verbFits || verb === undefined || canLook(verb);
  return { action, filling, score, isDirect };
}

const isAsking = (verb: string) => /^(what|how|who|when|which|tell)$/.test(verb);

/** "Dark mode, please" has no verb, and needs none. */
function setsValue(action: Action, filling: Filling): boolean {
  const isSetter = action.verbs.some((verb) => verbMeans('set', verb));
  const names = action.fields.some(
    ({ kind, key }) => (kind === 'choice' || kind === 'boolean') && key in filling.values,
  );
  return isSetter && names;
}

/** What the clause asks to have done. A question only ever asks to be shown. */
function verbOf(clause: string, words: string[], action: Action): string | undefined {
  if (QUESTION.test(clause)) return 'what';
  const [first = '', second = ''] = words;
  // "Go and pay", "make a payment" and "check out" say their verb second.
  if (first === 'check' && /\bcheck out\b/i.test(clause)) return 'checkout';
  const isLight = /^(go|make|help|try)$/.test(first) && !/\bgo (back )?to\b/i.test(clause);
  const meant = isLight && action.verbs.find((own) => verbMeans(second, own) && canChange(own));
  if (meant) return meant;
  if (isVerb(first) || action.verbs.includes(first)) return first;
  return words.find((word) => action.verbs.includes(word));
}
