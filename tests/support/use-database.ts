import { freshDatabase } from './mongodb.ts';

let shared: string | undefined;

/** The URI of an empty database, for a test file that counts, lists or disturbs what is stored. It goes when the run ends. */
export function useDatabase(): string {
  return freshDatabase().uri;
}

/** The database that a worker's other files use, one after another. Preparing one takes seconds. */
export function sharedDatabase(): string {
  shared ??= useDatabase();
  return shared;
}
