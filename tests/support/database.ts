import { MongoClient } from 'mongodb';
import { afterAll } from 'vitest';

/** A direct connection to a test file's database, to see or disturb what is stored. */
export function useDirectDb(mongodbUri: string) {
  const client = new MongoClient(mongodbUri);
  afterAll(() => client.close());
  return client.db();
}

/** Matches the rows of one poll or room. */
export function rowsOf(parent: string) {
  return { _id: { $regex: `^${parent}:` } };
}
