import type { Kysely } from 'kysely';
import { jsonEqual } from '../../protocol/json.js';
import { LOOPBACK } from '../../protocol/origins.js';
import { newId } from '../ids.js';
import type { Tables } from './tables.js';

export interface Widget {
  key: string;
  origins: string[];
  instructions: string;
}

export class WidgetStore {
  constructor(private readonly db: Kysely<Tables>) {}

  async get(key: string): Promise<Widget | undefined> {
    const row = await this.db
      .selectFrom('widgets')
      .select(['origins', 'instructions'])
      .where('key', '=', key)
      .executeTakeFirst();
    if (!row) return undefined;
    return { key, origins: JSON.parse(row.origins) as string[], instructions: row.instructions };
  }

  /** With no key it means the oldest widget; with no origins, those that it already has. */
  async ensure(wantedKey?: string, wantedOrigins?: string[]): Promise<Widget> {
    const key = wantedKey ?? (await this.#oldestKey()) ?? newId('wk');
    const existing = await this.get(key);
    const origins = wantedOrigins ?? existing?.origins ?? [LOOPBACK];
    // With nothing to write, a gateway can start on a full disk.
    if (existing && jsonEqual(existing.origins, origins)) return existing;

    const instructions = existing?.instructions ?? '';
    const stored = { origins: JSON.stringify(origins) };
    await this.db
      .insertInto('widgets')
      .values({ key, name: 'Assistant', instructions, created_at: Date.now(), ...stored })
      .onConflict((conflict) => conflict.column('key').doUpdateSet(stored))
      .execute();
    return { key, origins, instructions };
  }

  async #oldestKey(): Promise<string | undefined> {
    const query = this.db.selectFrom('widgets').select('key').orderBy('created_at').limit(1);
    return (await query.executeTakeFirst())?.key;
  }
}
