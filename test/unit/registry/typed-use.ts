// Compiled in strict mode by entry.test.ts, and never run.
import { z } from 'zod';
import { registerTool, type ClientAction } from '../../../src/registry/index.js';

type Same<Left, Right> =
  (<T>() => T extends Left ? 1 : 2) extends <T>() => T extends Right ? 1 : 2 ? true : false;

const base = { name: 'book', description: 'Books a room.' };
const inputSchema = z.object({
  room: z.enum(['single', 'double']),
  nights: z.number().default(1),
  arrival: z.string().transform((text) => new Date(text)),
});

registerTool({
  ...base,
  inputSchema,
  summary: ({ nights }) => nights.toFixed(),
  execute(args, { signal, callId }) {
    true satisfies Same<typeof args, { room: 'single' | 'double'; nights: number; arrival: Date }>;
    true satisfies Same<[typeof signal, typeof callId], [AbortSignal, string]>;
    return [args, signal, callId];
  },
});

registerTool({
  ...base,
  inputSchema: { type: 'object', properties: { id: { type: 'string' } } },
  execute(args) {
    true satisfies Same<typeof args, Record<string, unknown>>;
    return args;
  },
});

interface SchemaInterface {
  type?: string | string[];
}
declare const fromElsewhere: SchemaInterface;
registerTool({ ...base, inputSchema: fromElsewhere, execute: ({ id }: { id: string }) => id });

declare const stored: ClientAction<{ id: string }>[];
stored.map((descriptor) => registerTool(descriptor));

// @ts-expect-error The handler wants what the schema does not give.
registerTool({ ...base, inputSchema, execute: ({ id }: { id: string }) => id });

// @ts-expect-error A handler is required.
registerTool(base);

// @ts-expect-error Only a boolean can waive consent.
registerTool({ ...base, annotations: { readOnlyHint: 'true' }, execute() {} });
