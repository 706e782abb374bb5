import { FILLER } from './vocabulary.js';
import { isVerb, wordsOf } from './words.js';

/** An apostrophe inside a word opens no quotation. */
export const QUOTED =
  /"([^"]+)"|“([^“”]+)”|«([^«»]+)»|(?<![\p{L}\p{N}])['‘]([^‘]+?)['’](?![\p{L}\p{N}])/gu;

const JOINT =
  /(?<sure>[,;.]? ?\b(?:and )?(?:then|after that|afterwards|finally)\b,?|;)|,? (?:and|but) (?:also )?|[,.!?] |\n/gi;
/** What follows is the user's own text, such as a message to send. */
const DICTATION = /: |\b(?:saying|that says)\b/i;
const LIST_MARK = /^(?:[-*•]|\d{1,2}[.)]) /gm;

/** Splits "A, then B and C" into its requests. A comma or "and" splits only ahead of a verb. */
export function clausesOf(message: string): string[] {
  const text = message.replace(/[^\S\n]+/g, ' ').replace(LIST_MARK, '');
  const unquoted = text.replace(QUOTED, (quoted) => '_'.repeat(quoted.length));
  const clauses: string[] = [];
  let start = 0;

  for (const joint of unquoted.matchAll(JOINT)) {
    const end = joint.index + joint[0].length;
    const before = unquoted.slice(start, joint.index);
    const isDictated = DICTATION.test(before);
    const next = unquoted.slice(end, end + 60);
    // "Change of plans" asks for no change.
    const leadsToVerb = isVerb(leadingWord(next)) && !/^\w+ of /.test(next);
    if (joint.groups?.sure ? isDictated && !leadsToVerb : isDictated || !leadsToVerb) continue;
    if (leadingWord(before)) clauses.push(text.slice(start, joint.index));
    start = end;
  }
  const last = text.slice(start);
  if (leadingWord(last) || clauses.length === 0) clauses.push(last);
  return clauses.map((clause) => clause.trim());
}

/** The first word that is not politeness: in a request, its verb. */
export function leadingWord(clause: string): string {
  return wordsOf(clause).find((word) => !FILLER.has(word)) ?? '';
}
