import type { ClientStorage } from '../types.js';

/** Stored with every value, so that a later release can tell what it reads. */
const FORMAT = 1;

/** JSON values in a storage that may be blocked, full or missing. What it refuses stays in memory. */
export class Shelf {
  readonly #refused = new Map<string, unknown>();

  /** `open` runs at each use, since even reading `localStorage` can throw. */
  constructor(
    private readonly open: () => ClientStorage,
    private readonly prefix: string,
  ) {}

  read(name: string): unknown {
    if (this.#refused.has(name)) return this.#refused.get(name);
    try {
      const text = this.open().getItem(this.prefix + name);
      const stored = JSON.parse(text ?? '{}') as { format?: number; value?: unknown };
      return stored.format === FORMAT ? stored.value : undefined;
    } catch {
      return undefined;
    }
  }

  /** Writing `undefined` removes the value. */
  write(name: string, value: unknown): void {
    try {
      if (value === undefined) this.open().removeItem(this.prefix + name);
      else this.open().setItem(this.prefix + name, JSON.stringify({ format: FORMAT, value }));
      this.#refused.delete(name);
    } catch {
      this.#refused.set(name, value);
    }
  }
}
