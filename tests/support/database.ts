import { MongoClient } from 'mongodb';
import { afterAll, onTestFinished } from 'vitest';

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

/**
 * Locks a poll as a server does that dies in mid-transaction, with a false count that must never commit.
 * Under another `appName`, Tallyroom does not abort it.
 */
export async function abandonTransactionOn(mongodbUri: string, poll, appName = 'tallyroom') {
  const dead = new MongoClient(mongodbUri, { appName });
  onTestFinished(() => dead.close());
  const session = dead.startSession();
  session.startTransaction();
  await dead
    .db()
    .collection('polls')
    .updateOne({ _id: poll.id }, { $inc: { voters: 100 } }, { session });
  return session;
}
