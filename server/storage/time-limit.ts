import type { Collection } from 'mongodb';
import { TIME_LIMIT_MS } from '../runtime/batcher.ts';
import type { Collections } from './collections.ts';

/** Lets MongoDB's own refusal arrive first, since that keeps the connection. */
const GRACE_MS = 1000;

/**
 * With `maxTimeMS`, MongoDB stops the work. But it counts only from the query's arrival, and cannot end the wait for a
 * connection or on a dead one. The signal does that, by closing the connection. The driver ignores `timeoutMS`.
 */
function startLimit(): { limit: { maxTimeMS: number; signal: AbortSignal }; clear(): void } {
  const late = new AbortController();
  const giveUp = (): void => late.abort(new Error('The database did not answer in time'));
  const timer = setTimeout(giveUp, TIME_LIMIT_MS + GRACE_MS).unref();
  return { limit: { maxTimeMS: TIME_LIMIT_MS, signal: late.signal }, clear: () => clearTimeout(timer) };
}

function limitQueries(collection: Collection): void {
  const plain: Collection = Object.getPrototypeOf(collection);
  // `findOne` calls this too.
  collection.find = (filter = {}, options = {}) => {
    const { limit, clear } = startLimit();
    return plain.find.call(collection, filter, { ...options, ...limit }).once('close', clear) as never;
  };
  collection.insertMany = (docs, options) => {
    const { limit, clear } = startLimit();
    return plain.insertMany.call(collection, docs, { ...options, ...limit }).finally(clear);
  };
}

/** Makes these collections cancel any find or bulk insert that passes the time limit. */
export function withTimeLimit(collections: Collections): Collections {
  for (const collection of Object.values(collections)) limitQueries(collection as unknown as Collection);
  return collections;
}
