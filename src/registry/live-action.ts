// A component makes its descriptor anew at each render. These tell and bridge the difference.
import { readDescriptor } from './descriptor.js';
import type { ClientAction, StandardSchema } from './types.js';

type Action = ClientAction<unknown>;
type Fields = Record<string, unknown>;

function takeApart(action: Action) {
  const { readOnly, schema, standardSchema, ...declared } = readDescriptor(action);
  // `declared` adds what a spread would miss, such as a class's methods.
  const fields: Fields = { ...action, ...declared, inputSchema: schema };
  return { fields, standardSchema };
}

/** Equal for two descriptors that differ only in the bodies of their functions. */
export function declarationOf(action: Action): string {
  const { fields, standardSchema } = takeApart(action);
  const markFunctions = (_key: string, value: unknown) =>
    typeof value === 'function' ? { function: true } : value;
  return JSON.stringify([fields, Boolean(standardSchema)], markFunctions);
}

/** A descriptor with the newest one's declaration, whose functions are the newest at each call. */
export function forwardingTo(newest: () => Action): Action {
  const { fields, standardSchema } = takeApart(newest());
  for (const [field, value] of Object.entries(fields)) {
    if (typeof value !== 'function') continue;
    fields[field] = (...args: unknown[]): unknown => {
      const action = newest();
      const newestFunction = Reflect.get(action, field) as (...args: unknown[]) => unknown;
      return newestFunction.apply(action, args);
    };
  }
  if (standardSchema) {
    // A refinement may read the component's state, and does not show in the JSON Schema.
    const validate = (value: unknown) =>
      (newest().inputSchema as StandardSchema)['~standard'].validate(value);
    fields.inputSchema = { '~standard': { ...standardSchema['~standard'], validate } };
  }
  return fields as unknown as Action;
}
