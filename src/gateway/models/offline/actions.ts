import { CONFIRMATION_NOTICE } from '../../tools/confirmation-notice.js';
import type { ToolDeclaration } from '../step.js';
import { fieldsOf, type Field } from './fields.js';
import {
  canChange,
  canLook,
  conceptOf,
  conceptsOf,
  isVerb,
  keywordsOf,
  readable,
  stem,
} from './words.js';

export const ASK_USER = 'ask_user';

/** An offered tool, read for matching. */
export interface Action {
  name: string;
  label: string;
  description: string;
  mutates: boolean;
  /** The verb in its name, and the one that opens its description. */
  verbs: string[];
  /** The other words of its name. */
  nouns: string[];
  /** What it acts on. */
  subject: Set<string>;
  /** Every word of its name and description. */
  concepts: Set<string>;
  fields: Field[];
}

export function actionsOf(tools: ToolDeclaration[]): Action[] {
  return tools.filter(({ name }) => name !== ASK_USER).map(toAction);
}

function toAction({ name, description: declared, inputSchema }: ToolDeclaration): Action {
  const description = declared.replace(CONFIRMATION_NOTICE, '').trim();
  const mutates = declared.includes(CONFIRMATION_NOTICE);
  const words = keywordsOf(name);
  // Descriptions say "Cancel" or "Cancels".
  const [opening = ''] = keywordsOf(description);
  const described = [opening, opening.replace(/s$/, ''), opening.replace(/es$/, '')].find(isVerb);

  // Names come as `cancel_order`, as `order_cancel` and as `order_status`.
  const named =
    words.find((word) => stem(word) === stem(opening) && (mutates || isVerb(word))) ??
    (mutates ? (words.find(canChange) ?? words[0]) : words.find(canLook));
  const nouns = words.filter((word) => word !== named);
  const verbs = [named, described].filter((verb) => verb !== undefined);

  return {
    name,
    label: readable(name),
    description,
    mutates,
    verbs: verbs.length > 0 ? verbs : ['get'],
    nouns,
    subject: new Set(nouns.map(conceptOf)),
    concepts: conceptsOf(`${name} ${description}`),
    fields: fieldsOf(inputSchema),
  };
}
