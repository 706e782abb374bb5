import { isRecord } from '../protocol/json.js';

/** Pages throw anything: strings, plain objects, errors of another frame. */
export function toError(thrown: unknown): Error {
  if (thrown instanceof Error) return thrown;
  const message = isRecord(thrown) ? thrown.message : thrown;
  const readable = typeof message === 'string' || typeof message === 'number';
  return new Error(readable ? String(message) : 'It failed without a message.', { cause: thrown });
}
