import { randomBytes } from 'node:crypto';

/** Letters, digits and one underscore, in under 40 characters: every provider takes it as a call's id. */
export function newId(prefix: string): string {
  return `${prefix}_${randomBytes(12).toString('hex')}`;
}
