import type { Kysely } from 'kysely';
import { jsonEqual } from '../../protocol/json.js';
import { LOOPBACK } from '../../protocol/origins.js';
import { newId } from '../ids.js';
import type { StoredSettings } from './stored-settings.js';
import type { Tables } from './tables.js';

export interface Widget {
  key: string;
  origins: string[];
  instructions: string;
  settings: StoredSettings;
}

export class WidgetStore {
  constructor(private readonly db: Kysely<Tables>) {}

  async get(key: string): Promise<Widget | undefined> {
    const row = await this.db
      .selectFrom('widgets')
      .select(['origins', 'instructions', 'settings'])
      .where('key', '=', key)
      .executeTakeFirst();
    if (!row) return undefined;
    const origins = JSON.parse(row.origins) as string[];
    const settings = JSON.parse(row.settings) as StoredSettings;
    return { key, origins, instructions: row.instructions, settings };
  }

  /** With no key it means the oldest widget; the origins and settings that are not given stay. */
  async ensure(
    wantedKey?: string,
    wantedOrigins?: string[],
    wantedSettings: StoredSettings = {},
  ): Promise<Widget> {
    const key = wantedKey ?? (await this.#oldestKey()) ?? newId('wk');
    const existing = await this.get(key);
    const origins = wantedOrigins ?? existing?.origins ?? [LOOPBACK];
    const settings = { ...existing?.settings, ...wantedSettings };
    // With nothing to write, a gateway can start on a full disk.
    if (existing && jsonEqual([existing.origins, existing.settings], [origins, settings]))
      return existing;

    const instructions = existing?.instructions ?? '';
    const stored = { origins: JSON.stringify(origins), settings: JSON.stringify(settings) };
    await this.db
      .insertInto('widgets')
      .values({ key, name: 'Assistant', instructions, created_at: Date.now(), ...stored })
      .onConflict((conflict) => conflict.column('key').doUpdateSet(stored))
      .execute();
    return { key, origins, instructions, settings };
  }

  async #oldestKey(): Promise<string | undefined> {
    const query = this.db.selectFrom('widgets').select('key').orderBy('created_at').limit(1);
    return (await query.executeTakeFirst())?.key;
  }
}
