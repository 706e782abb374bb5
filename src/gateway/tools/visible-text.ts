import { isRecord, type JsonSchema } from '../../protocol/json.js';

const INVISIBLE = /[\p{Cc}\p{Cf}\p{Cs}\p{Default_Ignorable_Code_Point}]/gu;
/** Tags and their neighbours can spell out a whole hidden sentence, and overrides reorder one. */
const SMUGGLING = /[\u{e0000}-\u{e0fff}\u202a-\u202e\u2066-\u2069]/u;
const PROSE_KEYWORDS = ['title', 'description', '$comment'];

/** Leaves only what a person who reads the text would see. */
export function visibleText(text: string): string {
  return text
    .replace(/[\t\n\r]+/g, ' ')
    .replace(INVISIBLE, '')
    .trim();
}

/** Cleans a schema's prose. Names and values must stay exact, so hidden text in those is refused. */
export function visibleSchema(schema: JsonSchema): JsonSchema {
  const text = JSON.stringify(schema, (key, value: unknown) =>
    typeof value === 'string' && PROSE_KEYWORDS.includes(key) ? visibleText(value) : value,
  );
  const cleaned: unknown = JSON.parse(text);
  if (SMUGGLING.test(text) || !isRecord(cleaned)) {
    throw new Error('a name or value in it holds invisible characters');
  }
  return cleaned;
}
