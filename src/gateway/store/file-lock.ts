import Database from 'libsql';

/**
 * Gives the release, or nothing if the file is held. SQLite's lock works on every system and is
 * freed when its holder dies, so a crash leaves nothing to clean up.
 */
export function lockFile(file: string): (() => void) | undefined {
  const connection = new Database(file, { timeout: 0 });
  try {
    connection.exec('PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE;');
  } catch (error) {
    connection.close();
    if ((error as { code?: string }).code === 'SQLITE_BUSY') return undefined;
    throw error;
  }
  return () => {
    connection.exec('ROLLBACK');
    connection.close();
  };
}
