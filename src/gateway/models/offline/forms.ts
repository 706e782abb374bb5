import type { Json } from '../../../protocol/json.js';
import type { Action } from './actions.js';
import type { Field, Values } from './fields.js';
import type { Filling, Surroundings } from './filling.js';
import { MAX_PROMPTS, promptFor, readAnswer, type Prompt } from './questions.js';
import { quoted } from './replies.js';
import { sensesOf } from './words.js';

export type Draft = Pick<Filling, 'values' | 'ties'>;

/** What is kept of a form while the user answers it. */
export interface OpenForm {
  /** The fields that were not asked for. */
  values: Values;
  /** The field of each prompt. */
  keys: string[];
}

export interface Form extends OpenForm {
  fields: Field[];
  prompts: Prompt[];
  /** Names the values that the schema refused, if any. */
  complaint: string;
}

/** The questions that stand between a draft and its call, if there are any. */
export function formFor(
  action: Action,
  { values, ties }: Draft,
  { memory }: Surroundings,
): Form | undefined {
  const refused = action.fields.filter(
    (field) => field.key in values && !field.accepts(values[field.key] ?? null),
  );
  const isMissing = ({ key, required }: Field) => !(key in values) && (required || key in ties);
  const lacking = action.fields.filter((field) => isMissing(field) || refused.includes(field));

  // "Update my profile", with nothing to update, asks for the whole form.
  const isEditor = action.mutates && sensesOf(action.verbs[0] ?? '').includes('update');
  const asksForAll = isEditor && lacking.length === 0 && Object.keys(values).length === 0;
  const fields = (asksForAll ? action.fields : lacking).slice(0, MAX_PROMPTS);
  if (fields.length === 0) return undefined;

  const keys = fields.map(({ key }) => key);
  const shown = (value?: Json) => (typeof value === 'string' ? value : JSON.stringify(value));
  return {
    fields,
    keys,
    values: Object.fromEntries(Object.entries(values).filter(([key]) => !keys.includes(key))),
    prompts: fields.map((field) =>
      promptFor(field, action, ties[field.key] ?? memory.things(field, action)),
    ),
    complaint: refused
      .map(({ key, label }) => `${quoted(shown(values[key]))} does not fit ${quoted(label)}.`)
      .join(' '),
  };
}

export function withAnswers(
  form: OpenForm,
  answers: Json[],
  action: Action,
  around: Surroundings,
): Values {
  const values = { ...form.values };
  for (const field of action.fields) {
    const answer = answers[form.keys.indexOf(field.key)] ?? '';
    if (answer !== '') values[field.key] = readAnswer(answer, field, action, around);
  }
  return values;
}

/** The skipped fields that the call cannot do without. To skip them all is to decline. */
export function declinedIn({ keys }: OpenForm, values: Values, action: Action): Field[] {
  const skipped = action.fields.filter(({ key }) => keys.includes(key) && !(key in values));
  return skipped.length === keys.length ? skipped : skipped.filter(({ required }) => required);
}

/** Whether `lister` can be called unasked, to list what a form would otherwise ask the id of. */
export function listsFor(
  lister: Action,
  form: Form,
  action: Action,
  { memory }: Surroundings,
): boolean {
  const isList =
    !lister.mutates &&
    !lister.fields.some(({ required }) => required) &&
    lister.verbs.flatMap(sensesOf).some((sense) => ['list', 'search', 'get'].includes(sense)) &&
    lister.nouns.some((noun) => noun.endsWith('s'));
  const unlisted = form.fields.filter(
    (field) => field.kind === 'id' && memory.latestList(field, action).length === 0,
  );
  return (
    isList &&
    unlisted.some(({ concepts }) =>
      [...lister.subject].some((noun) => concepts.has(noun) || action.subject.has(noun)),
    )
  );
}
