import type { Kysely } from 'kysely';
import type { JsonObject } from '../../protocol/json.js';
import type { Tables } from './tables.js';

export interface StoredContext {
  value: JsonObject;
  version: number;
  /** For the pages that wrote last, oldest first: the version that each one made. */
  writers: [pageId: string, version: number][];
}

export interface ConversationKey {
  id: string;
  widgetKey: string;
  owner: string;
}

export interface StoredConversation extends ConversationKey {
  lastSeq: number;
  openFrom: number | null;
  context: StoredContext;
}

export const EMPTY_CONTEXT: StoredContext = { value: {}, version: 0, writers: [] };

export class ConversationStore {
  constructor(private readonly db: Kysely<Tables>) {}

  async get(id: string): Promise<StoredConversation | undefined> {
    const query = this.db.selectFrom('conversations').selectAll().where('id', '=', id);
    const row = await query.executeTakeFirst();
    if (!row) return undefined;
    return {
      id,
      widgetKey: row.widget_key,
      owner: row.owner,
      lastSeq: row.last_seq,
      openFrom: row.open_from,
      context: JSON.parse(row.context) as StoredContext,
    };
  }

  async withOpenTurns(): Promise<ConversationKey[]> {
    return this.db
      .selectFrom('conversations')
      .select(['id', 'widget_key as widgetKey', 'owner'])
      .where('open_from', '>', 0)
      .execute();
  }

  async saveContext(key: ConversationKey, context: StoredContext): Promise<void> {
    await this.save(key, { context: JSON.stringify(context) });
  }

  /** The row appears with its first write, so joining alone stores nothing. */
  async save(key: ConversationKey, changes: Partial<Tables['conversations']>): Promise<void> {
    const now = Date.now();
    await this.db
      .insertInto('conversations')
      .values({
        id: key.id,
        widget_key: key.widgetKey,
        owner: key.owner,
        last_seq: 0,
        context: JSON.stringify(EMPTY_CONTEXT),
        created_at: now,
        updated_at: now,
        ...changes,
      })
      .onConflict((conflict) => conflict.column('id').doUpdateSet(changes))
      .execute();
  }
}
