import { Kysely, SqliteAdapter, SqliteDialect, type SqliteStatement } from 'kysely';
import Database from 'libsql';
import { LRUCache } from 'lru-cache';
import { migrate } from './migrations.js';
import type { Tables } from './tables.js';

/** SQLite can roll back DDL. With this, a crash during a migration leaves none of it behind. */
class AtomicMigrationAdapter extends SqliteAdapter {
  override get supportsTransactionalDdl(): boolean {
    return true;
  }
}

class AtomicMigrationDialect extends SqliteDialect {
  override createAdapter(): SqliteAdapter {
    return new AtomicMigrationAdapter();
  }
}

export async function openSqlite(file: string): Promise<Kysely<Tables>> {
  const connection = new Database(file);
  // FULL, because a claim that a power cut forgets could run an action twice.
  connection.exec(`
    PRAGMA busy_timeout = 2000;
    PRAGMA journal_mode = WAL;
    PRAGMA synchronous = FULL;
    PRAGMA foreign_keys = ON;
  `);

  const statements = new LRUCache<string, SqliteStatement>({
    max: 200,
    memoMethod: (sql) => connection.prepare(sql) as unknown as SqliteStatement,
  });
  const database = {
    prepare: (sql: string) => statements.memo(sql),
    close: () => {
      statements.clear();
      connection.close();
    },
  };

  const db = new Kysely<Tables>({ dialect: new AtomicMigrationDialect({ database }) });
  try {
    await migrate(db);
  } catch (error) {
    await db.destroy();
    throw error;
  }
  return db;
}
