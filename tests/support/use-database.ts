import { afterAll } from 'vitest';
import { freshDatabase } from './mongodb.ts';

/**
 * The URI of a database for this test file alone. Call it at the top of the file: `afterAll` hooks run in reverse, so
 * it is then dropped after the file's servers have stopped.
 */
export function useDatabase(): string {
  const database = freshDatabase();
  afterAll(database.drop);
  return database.uri;
}
