import { isRecord, type JsonObject } from '../../../protocol/json.js';
import type { PastCall } from '../step.js';
import type { Action } from './actions.js';
import { leadingWord } from './clauses.js';
import { escaped, paragraphs, present } from './markdown.js';
import { parseJson } from './memory.js';
import { canChange, canLook, capitalized, conceptsOf, readable } from './words.js';

const MAX_QUOTE = 80;
const GREETING = /^\W*(hi|hello|hey|good (morning|afternoon|evening))( there)?\W*$/i;
const THANKS = /^\W*((ok|okay|great),? )?(thanks|thank you|cheers)\b[\w ]{0,12}\W*$/i;
const HELP = /^\W*help( me)?\W*$|\bwhat (else )?can (you|i|this page) do\b|\bwho are you\b/i;

export const isSmallTalk = (clause: string) =>
  [GREETING, THANKS, HELP].some((pattern) => pattern.test(clause));

export const quoted = (text: string) => `“${escaped(text, MAX_QUOTE)}”`;

export const titleOf = (name: string) => `**${escaped(capitalized(readable(name)))}**`;

/** Handlers also report a failure by returning `{ ok: false }` or `{ error }`. */
export function succeeded({ result }: PastCall): boolean {
  if (result.status !== 'success') return false;
  const value = parseJson(result.content);
  return !isRecord(value) || !(value.ok === false || value.success === false || value.error);
}

/** Says how a call ended, and shows what it gave. */
export function report(call: PastCall, mutates: boolean): string {
  const { status, content, truncated } = call.result;
  const label = titleOf(call.name);
  switch (status) {
    case 'denied':
      return `${label} was not allowed, so it did not run. Nothing has changed.`;
    case 'cancelled':
      return `${label} was stopped before it ran.`;
    case 'unknown':
      return `${label} began, but I do not know whether it took effect. Please check before you try it again.`;
    case 'error':
      return `${label} failed. ${paragraphs(content)}`.trim();
  }

  const shown = presentContent(content);
  const cut = truncated ? 'The result was too long, so its end is missing.' : '';
  const verdict = succeeded(call) ? `${label}: done.` : `${label} failed.`;
  const needsVerdict = mutates || !shown || !succeeded(call);
  return [needsVerdict ? verdict : '', shown, cut].filter(Boolean).join('\n\n');
}

function presentContent(content: string): string {
  const value = parseJson(content);
  // Parsing would round a long number, or drop the zero of "1.50".
  if (value === undefined || typeof value === 'number') return paragraphs(content);
  if (!isRecord(value)) return present(value);
  const news = Object.entries(value).filter(([key]) => key !== 'ok' && key !== 'success');
  return present(Object.fromEntries(news));
}

/** Answers "what is in my cart?" from the page's context. */
export function fromContext(clause: string, context: JsonObject): string | undefined {
  const verb = leadingWord(clause);
  if (canChange(verb) && !canLook(verb)) return undefined;
  const asked = conceptsOf(/\bwhere am i\b/i.test(clause) ? 'page' : clause);
  const outer = Object.entries(context);
  const inner = outer.flatMap(([, value]) => (isRecord(value) ? Object.entries(value) : []));
  const entry = [...inner, ...outer].find(([key]) =>
    [...conceptsOf(key)].some((concept) => asked.has(concept)),
  );
  return entry && present(Object.fromEntries([entry]));
}

/** What to say when no action fits. `done` tells of what was tried on the way. */
export function abilities(clause: string, actions: Action[], done?: string): string {
  if (THANKS.test(clause)) return 'You are welcome.';
  let opening = `I found no action for ${quoted(clause)} on this page. No language model is connected, so I can only match words to actions.`;
  if (isSmallTalk(clause))
    opening = 'No language model is connected, so I match your words to what this page offers.';
  if (done) opening = `${done}\n\nThat is as far as I can take ${quoted(clause)}.`;
  if (actions.length === 0) return `${opening}\n\nThis page offers no actions.`;

  const lines = actions.map(
    ({ label, description }) => `- **${escaped(capitalized(label))}:** ${escaped(description)}`,
  );
  return `${opening}\n\nHere is what I can do:\n\n${lines.join('\n')}`;
}
