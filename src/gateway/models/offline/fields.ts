import { isRecord, type Json, type JsonObject, type JsonSchema } from '../../../protocol/json.js';
import { compileSchema } from '../../tools/schema-compiler.js';
import { conceptsOf, readable, wordsOf } from './words.js';

export type FieldKind =
  | 'id'
  | 'choice'
  | 'boolean'
  | 'number'
  | 'date'
  | 'time'
  | 'date-time'
  | 'email'
  | 'url'
  | 'phone'
  | 'text'
  | 'json';

/** One argument of an action. A nested object's properties are fields of their own. */
export interface Field {
  path: string[];
  /** Unique in its action. */
  key: string;
  name: string;
  label: string;
  description: string;
  /** For a list, the kind of its items. */
  kind: FieldKind;
  isList: boolean;
  required: boolean;
  /** The words by which a user may point at it. */
  concepts: Set<string>;
  choices: { value: Json; label: string }[];
  /** For a list, its items' schema. */
  schema: JsonSchema;
  /** What to send for a required field that the user did not mention. */
  fallback?: Json;
  accepts(value: Json): boolean;
}

/** By `Field.key`. */
export type Values = Record<string, Json>;

const MAX_NESTING = 3;
const MAX_FIELDS = 40;
const ID_NAME = /(^| )(ids?|uuid|ref|reference|skus?|slug|(order|ticket|invoice|booking) number)$/;
const FORMATS: Record<string, FieldKind> = {
  date: 'date',
  time: 'time',
  'date-time': 'date-time',
  email: 'email',
  uri: 'url',
  url: 'url',
  uuid: 'id',
};
const KINDS_BY_NAME: [RegExp, FieldKind][] = [
  [/\bdate ?time$/, 'date-time'],
  [/\b(date|day|deadline|due|check ?in|check ?out)$/, 'date'],
  [/\btime$/, 'time'],
  [/\be ?mail( address)?$/, 'email'],
  [/\b(url|link|website)$/, 'url'],
  [/\b(phone|telephone|mobile)( number)?$/, 'phone'],
];

export const textOf = (value: unknown) => (typeof value === 'string' ? value : '');
export const isIdName = (name: string) => ID_NAME.test(readable(name));

export function fieldsOf(root: JsonSchema): Field[] {
  const fields: Field[] = [];
  const visit = (parent: JsonSchema, parentPath: string[]) => {
    const properties = isRecord(parent.properties) ? parent.properties : {};
    for (const [name, declared] of Object.entries(properties)) {
      if (fields.length === MAX_FIELDS || name in Object.prototype) continue;
      const path = [...parentPath, name];
      const required = Array.isArray(parent.required) && parent.required.includes(name);
      const schema = resolve(declared, root);
      if (!schema.properties || path.length === MAX_NESTING) {
        fields.push(toField(schema, { path, required, root }));
      } else if (required) visit(schema, path);
    }
  };
  visit(root, []);
  return fields;
}

export function toArguments(fields: Field[], values: Values): JsonObject {
  const args: JsonObject = {};
  for (const { path, name, key } of fields) {
    const parent = path.slice(0, -1).reduce((at, step) => (at[step] ??= {}) as JsonObject, args);
    if (values[key] !== undefined) parent[name] = values[key];
  }
  return args;
}

/** Follows a local `$ref`, and takes the first real branch of a union such as "string or null". */
function resolve(declared: unknown, root: JsonSchema): JsonSchema {
  let schema = isRecord(declared) ? declared : {};
  for (let hops = 0; hops < MAX_NESTING; hops += 1) {
    const { $ref, anyOf, oneOf, allOf, ...rest } = schema;
    const branches = [anyOf, oneOf, allOf].flat().filter(isRecord);
    const real = branches.filter((branch) => branch.type !== 'null');
    if (real.length > 0 && real.every((branch) => 'const' in branch)) {
      const labels = real.map((branch) => branch.title);
      return { ...rest, enum: real.map((branch) => branch.const), labels };
    }
    const steps = textOf($ref).split('/').slice(1);
    const target = steps.reduce<unknown>((at, step) => (isRecord(at) ? at[step] : at), root);
    const next = $ref ? target : real[0];
    if (!isRecord(next)) break;
    schema = { ...next, ...rest };
  }
  return schema;
}

function toField(
  whole: JsonSchema,
  { path, required, root }: { path: string[]; required: boolean; root: JsonSchema },
): Field {
  const name = path.at(-1) ?? '';
  const isList = typeOf(whole) === 'array';
  const schema = isList ? resolve(whole.items, root) : whole;
  const label = textOf(whole.title) || path.map(readable).join(' ');
  const description = textOf(whole.description);
  const labels: unknown[] = Array.isArray(schema.labels) ? schema.labels : [];
  const choices = (Array.isArray(schema.enum) ? (schema.enum as Json[]) : [])
    .map((value, at) => ({
      value,
      label: textOf(labels[at]) || textOf(value).replaceAll('_', ' ') || JSON.stringify(value),
    }))
    .filter(({ value }) => value !== null && value !== '');

  return {
    path,
    key: JSON.stringify(path),
    name,
    label,
    description,
    kind: choices.length > 0 && !isIdName(name) ? 'choice' : kindOf(name, description, schema),
    isList,
    required,
    concepts: conceptsOf(`${name} ${textOf(whole.title)}`),
    choices,
    schema,
    fallback: (whole.const ?? whole.default) as Json | undefined,
    accepts: (value) => {
      const { $schema, $defs, definitions, properties } = root;
      const alone = path.reduceRight<Json>((inner, step) => ({ [step]: inner }), value);
      const partial = { $schema, $defs, definitions, type: 'object', properties };
      // A nested value cannot be checked in place, where its siblings are required.
      return path.length === 1
        ? !compileSchema(partial)(alone)
        : !compileSchema({ ...partial, properties: { value: whole } })({ value });
    },
  };
}

export function typeOf(schema: JsonSchema): unknown {
  return [schema.type].flat().find((type) => type !== 'null');
}

function kindOf(name: string, description: string, schema: JsonSchema): FieldKind {
  const type = typeOf(schema);
  if (type === 'boolean') return 'boolean';
  if (type === 'object' || type === 'array') return 'json';
  if (isIdName(name)) return 'id';
  if (type === 'number' || type === 'integer') return 'number';
  const format = textOf(schema.format);
  if (Object.hasOwn(FORMATS, format)) return FORMATS[format] ?? 'text';
  if (/YYYY-MM-DD(?![T ]HH)/i.test(description)) return 'date';
  if (/\bHH:MM\b/i.test(description)) return /YYYY/i.test(description) ? 'date-time' : 'time';
  const named = KINDS_BY_NAME.find(([pattern]) => pattern.test(readable(name)))?.[1];
  return named ?? (wordsOf(description).slice(0, 4).includes('id') ? 'id' : 'text');
}
