import type { AutopilotFunctionDescriptor } from '../../protocol/channel.js';
import { isDeeperThan, isRecord, jsonBytes, type JsonSchema } from '../../protocol/json.js';
import {
  ACTION_NAME,
  MAX_DESCRIPTION_CHARACTERS,
  MAX_SCHEMA_BYTES,
  MAX_SCHEMA_DEPTH,
  MAX_TITLE_CHARACTERS,
} from '../../protocol/limits.js';
import { CONFIRMATION_NOTICE } from './confirmation-notice.js';
import { compileSchema } from './schema-compiler.js';
import type { Tool } from './tool.js';
import { visibleSchema, visibleText } from './visible-text.js';

/** As a page sent it: any field may be anything. */
export type UntrustedFunction = Partial<Record<keyof AutopilotFunctionDescriptor, unknown>>;

const NO_ARGUMENTS = { type: 'object', properties: {}, additionalProperties: false };

/** A tool that a page runs. Throws the reason if the declaration is unfit. */
export function clientAction(declared: UntrustedFunction, revision: string): Tool {
  const name = fitName(declared.name);
  const description = fitDescription(declared.description);
  const mutates = declared.sensitive !== false;
  const title = typeof declared.title === 'string' ? visibleText(declared.title) : '';
  const { inputSchema, check } = fitSchema(declared.parameters ?? NO_ARGUMENTS);

  return {
    declaration: {
      name,
      description: mutates ? `${description}\n${CONFIRMATION_NOTICE}` : description,
      inputSchema,
    },
    title: title.slice(0, MAX_TITLE_CHARACTERS) || undefined,
    mutates,
    check,
    open: () => ({ on: 'page', confirm: mutates, revision }),
  };
}

function fitName(name: unknown): string {
  if (typeof name !== 'string' || !ACTION_NAME.test(name)) {
    throw new Error(`Its name must match ${ACTION_NAME.source}.`);
  }
  if (name === 'ask_user' || name.startsWith('appilot_')) throw new Error('Its name is reserved.');
  return name;
}

function fitDescription(declared: unknown): string {
  const description = typeof declared === 'string' ? visibleText(declared) : '';
  if (!description) throw new Error('It has no description.');
  if (Array.from(description).length > MAX_DESCRIPTION_CHARACTERS) {
    throw new Error(`Its description is over ${MAX_DESCRIPTION_CHARACTERS} characters.`);
  }
  return description;
}

function fitSchema(schema: unknown): { inputSchema: JsonSchema; check: Tool['check'] } {
  if (!isRecord(schema) || schema.type !== 'object') {
    throw new Error('Its schema must be a JSON Schema of type "object".');
  }
  if (isDeeperThan(schema, MAX_SCHEMA_DEPTH)) {
    throw new Error(`Its schema is nested deeper than ${MAX_SCHEMA_DEPTH}.`);
  }
  if (jsonBytes(schema) > MAX_SCHEMA_BYTES) {
    throw new Error(`Its schema is over ${MAX_SCHEMA_BYTES} bytes.`);
  }
  try {
    return { inputSchema: visibleSchema(schema), check: compileSchema(schema) };
  } catch (error) {
    throw new Error(`Its schema cannot be used: ${(error as Error).message}.`, { cause: error });
  }
}
