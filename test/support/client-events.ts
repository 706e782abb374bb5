import { readFileSync } from 'node:fs';
import type { AutopilotClientEvents } from '../../src/client/index.js';

const source = readFileSync(new URL('../../src/client/events.ts', import.meta.url), 'utf8');

/** Read from the declaration, so that no event can be added without the tests hearing of it. */
export const EVENT_NAMES = Array.from(
  source.matchAll(/^ {2}(\w+): /gm),
  ([, name]) => name as keyof AutopilotClientEvents,
);
