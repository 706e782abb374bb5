import { Ajv, type ErrorObject, type Options } from 'ajv';
import { Ajv2020 } from 'ajv/dist/2020.js';
import formats from 'ajv-formats';
import { LRUCache } from 'lru-cache';
import type { JsonSchema } from '../../protocol/json.js';
import { compilePattern } from './patterns.js';
import { withinTimeLimit } from './time-limit.js';

/** Says what is wrong with the arguments, if anything. */
export type ArgumentCheck = (args: unknown) => string | undefined;

/** An honest schema needs well under a millisecond. Chained `$ref`s or a look-around could need years. */
const CHECK_TIME_LIMIT_MS = 250;
const MAX_REPORTED_ERRORS = 8;
const FORMATS = ['date', 'time', 'date-time', 'duration', 'email', 'uri', 'uuid'] as const;

const OPTIONS: Options = {
  strict: false,
  logger: false,
  allErrors: true,
  ownProperties: true,
  inlineRefs: false,
  // Otherwise 0.07 is no multiple of 0.01.
  multipleOfPrecision: 9,
  code: { regExp: Object.assign(compilePattern, { code: 'compilePattern' }), optimize: false },
};

const DRAFTS = {
  '07': { Compiler: Ajv, meta: new Ajv(OPTIONS) },
  '2020': { Compiler: Ajv2020, meta: new Ajv2020(OPTIONS) },
};

const checks = new LRUCache<string, ArgumentCheck>({
  max: 2000,
  maxSize: 1_000_000,
  sizeCalculation: (_check, schemaText) => schemaText.length,
  memoMethod: (schemaText) => compile(JSON.parse(schemaText) as JsonSchema),
});

/** Throws if the schema cannot be used. Pages' schemas are untrusted, and must be capped first. */
export function compileSchema(schema: JsonSchema): ArgumentCheck {
  return checks.memo(JSON.stringify(schema));
}

function compile({ $schema, ...schema }: JsonSchema): ArgumentCheck {
  // An asynchronous validator returns a promise, which would pass for "valid".
  if (schema.$async) throw new Error('"$async" is not supported');

  const saysDraft07 = typeof $schema === 'string' && /draft-0\d/.test($schema);
  const fits2020 = !saysDraft07 && DRAFTS['2020'].meta.validateSchema(schema) === true;
  const { Compiler, meta } = DRAFTS[fits2020 ? '2020' : '07'];
  if (meta.validateSchema(schema) !== true) throw new Error(describe(meta.errors, 'schema'));

  // An instance each, so that one page's `$id` cannot touch another's. It loads no remote `$ref`.
  const compiler = new Compiler({ ...OPTIONS, meta: false, validateSchema: false });
  formats.default(compiler, [...FORMATS]);
  const validate = compiler.compile(schema);

  return (args) => {
    try {
      if (withinTimeLimit(CHECK_TIME_LIMIT_MS, () => validate(args))) return undefined;
      return describe(validate.errors, 'arguments');
    } catch {
      return "the action's schema is too complex to check";
    }
  };
}

function describe(errors: ErrorObject[] | null | undefined, subject: string): string {
  const lines = (errors ?? []).slice(0, MAX_REPORTED_ERRORS).map((error) => {
    const detail: unknown = error.params.allowedValues ?? error.params.additionalProperty;
    const suffix = detail === undefined ? '' : `: ${JSON.stringify(detail)}`;
    return `${subject}${error.instancePath} ${error.message ?? 'is invalid'}${suffix}`;
  });
  return lines.join('; ');
}
