import { Kysely, SqliteAdapter, SqliteDialect } from 'kysely';
import { LibsqlConnection } from './libsql-connection.js';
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
  const database = new LibsqlConnection(file);
  const db = new Kysely<Tables>({ dialect: new AtomicMigrationDialect({ database }) });
  try {
    await migrate(db);
  } catch (error) {
    await db.destroy();
    throw error;
  }
  return db;
}
