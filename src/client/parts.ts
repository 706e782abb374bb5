import type { Changes } from './changes.js';
import type { Link } from './connection/link.js';
import type { Emitter } from './emitter.js';
import type { PageHost } from './host.js';
import type { TabMemory } from './visitor/tab-memory.js';

/** What every part of a client is given. */
export interface Shared {
  events: Emitter;
  changes: Changes;
  link: Link;
  tab: TabMemory;
  host?: PageHost;
}
