import type { Action } from './actions.js';
import { leadingWord } from './clauses.js';
import { weigh, type Evidence } from './evidence.js';
import { fill, type Filling, type Surroundings } from './filling.js';
import { PRONOUN } from './references.js';
import { IDIOMS } from './vocabulary.js';
import { canLook, conceptOf, isTypoOf, isVerb, verbMeans } from './words.js';

export interface Match {
  action: Action;
  filling: Filling;
}

/** What a clause may mean on this page. */
export interface Reading {
  /** The action that does what was asked, and any that fit as well. */
  direct: Match[];
  /** Read-only actions that may lead to a page where it can be done, the best first. */
  detours: Match[];
}

type Candidate = Match & { evidence: Evidence; score: number };

const POINTS = {
  ownVerb: 4,
  similarVerb: 3,
  /** Shared among the nouns of the name. */
  nouns: 4,
  exactNoun: 0.5,
  describedWord: 0.75,
  recognizedValue: 2,
  otherValue: 0.5,
  missingValue: -0.75,
  namesAnother: -3,
};
/** Matches closer than this are a question for the user. */
const TIE = 0.2;
const NEGATION = /^\W*(please,? )?(i )?(do not|don['’]?t|never|no need)\b/i;
const ASKING = /^(what|how|who|when|which|where|tell)$/;

export const isNegated = (clause: string) => NEGATION.test(clause);

/** `isOpen`: the thing that the clause names has been opened for it, whatever it was called. */
export function read(
  typed: string,
  actions: Action[],
  around: Surroundings,
  isOpen: boolean,
): Reading {
  const clause = withVerbMended(withoutIdiom(typed), actions);
  const subjects = new Set(actions.flatMap(({ subject }) => [...subject]));
  const candidates = actions
    .map((action): Candidate => {
      const filling = fill(clause, action, around);
      const evidence = weigh(action, filling, subjects, around.memory);
      if (isOpen) Object.assign(evidence, { namesAnother: false, namesObject: false });
      return { action, filling, evidence, score: scoreOf(action, filling, evidence) };
    })
    .sort((left, right) => right.score - left.score);

  const relevant = candidates.filter((candidate) => isRelevant(candidate, subjects));
  const direct = relevant.filter(isDirect);
  return {
    direct: direct.filter(({ score }) => score >= (direct[0]?.score ?? 0) - TIE),
    detours: [
      ...candidates.filter(promisesVerb),
      ...relevant.filter(leadsOn),
      ...candidates.filter(leadsBack),
    ],
  };
}

function withoutIdiom(clause: string): string {
  const idiom = IDIOMS.find(([words]) => {
    const at = clause.search(words);
    return at >= 0 && leadingWord(clause.slice(0, at)) === '';
  });
  return idiom ? clause.replace(...idiom) : clause;
}

function withVerbMended(clause: string, actions: Action[]): string {
  const typed = leadingWord(clause);
  const isKnown = isVerb(typed) || actions.some(({ concepts }) => concepts.has(conceptOf(typed)));
  const meant = actions.flatMap(({ verbs }) => verbs).find((verb) => isTypoOf(typed, verb));
  return meant && !isKnown ? clause.replace(new RegExp(typed, 'i'), meant) : clause;
}

function scoreOf(action: Action, filling: Filling, evidence: Evidence): number {
  const { verb, verbFits, nouns, exactNouns, described, namesAnother } = evidence;
  const missing = action.fields.filter(({ required, key }) => required && !(key in filling.values));
  const verbPoints = action.verbs[0] === verb ? POINTS.ownVerb : POINTS.similarVerb;
  return (
    (verbFits ? verbPoints : 0) +
    (POINTS.nouns * nouns.length) / Math.max(1, action.nouns.length) +
    POINTS.exactNoun * exactNouns.length +
    POINTS.describedWord * Math.min(described, 3) +
    POINTS.recognizedValue * filling.recognized +
    POINTS.otherValue * (filling.stated - filling.recognized) +
    POINTS.missingValue * Math.min(missing.length, 2) +
    (namesAnother ? POINTS.namesAnother : 0)
  );
}

const takesId = ({ fields }: Action) => fields.some(({ kind }) => kind === 'id');
const hasVerb = ({ verbs }: Action, verb: string) => verbs.some((own) => verbMeans(verb, own));

/** A verb alone is not enough: "delete my account" is not `delete_task`, though "delete it" may be. */
function isRelevant({ action, filling, evidence }: Candidate, subjects: Set<string>): boolean {
  const { verb = '', verbFits, nouns, described, stray } = evidence;
  if (nouns.length > 0 || described > stray.length) return true;
  if (filling.recognized > 0) return verb !== '' || stray.length === 0;
  if (!verbFits || ASKING.test(verb)) return false;
  if (filling.stated > 0) return true;

  const { text } = filling.phrase;
  if (action.mutates && !evidence.namesObject) return true;
  if (stray.length === 0) return action.verbs[0] === verb || PRONOUN.test(text);
  const namesOtherSubject = stray.some((word) => subjects.has(conceptOf(word)));
  return takesId(action) && /\b(the|one)\b/i.test(text) && !namesOtherSubject;
}

function isDirect({ action, filling, evidence }: Candidate): boolean {
  const { verb, verbFits, namesAnother } = evidence;
  // An action on "the open order" is not the way to change another order.
  const isAimedElsewhere = namesAnother && !takesId(action);
  if (!action.mutates) {
    if (isAimedElsewhere && action.fields.length === 0 && hasVerb(action, 'open')) return false;
    return verbFits || verb === undefined || canLook(verb);
  }
  if (isAimedElsewhere) return false;
  if (verb !== undefined) return verbFits;

  // "Dark mode, please" has no verb, and needs none.
  const setsOption = action.fields.some(
    ({ kind, key }) => (kind === 'choice' || kind === 'boolean') && key in filling.values,
  );
  return setsOption && hasVerb(action, 'set') && evidence.stray.length === 0;
}

/** Pages often offer "cancel" only once the thing is open. */
function leadsOn({ action, filling, evidence: { verb } }: Candidate): boolean {
  if (action.mutates || verb === undefined) return false;
  const opensThing = takesId(action) && action.verbs.includes('open');
  const fillsForm =
    filling.recognized > 0 && ['choose', 'set'].some((own) => action.verbs.includes(own));
  return opensThing || fillsForm;
}

/** "Go to the page where the visitor can book" is the way to book. */
function promisesVerb({ action, evidence: { verb } }: Candidate): boolean {
  if (action.mutates || takesId(action) || verb === undefined || canLook(verb)) return false;
  return new RegExp(`\\b(can|to) ${verb}\\b`).test(action.description);
}

/** The way to another thing is often back through the list. */
function leadsBack({ action, evidence }: Candidate): boolean {
  const goesBack = action.verbs.some((verb) => verb === 'back' || verb === 'return');
  const isRequest = evidence.verb !== undefined && !ASKING.test(evidence.verb);
  return goesBack && !action.mutates && isRequest && evidence.namesAnother;
}
