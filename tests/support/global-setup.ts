import { randomBytes } from 'node:crypto';
import { MongoClient } from 'mongodb';
import { startMongodb } from './mongodb.ts';

/** One replica set serves the whole run. Workers inherit its address, and the start of their databases' names. */
export default async function setup() {
  const given = process.env.TEST_MONGODB_URI;
  const mongodb = await startMongodb();
  const prefix = `tallyroom_test_${randomBytes(4).toString('hex')}_`;
  Object.assign(process.env, { TEST_MONGODB_URI: mongodb.uri, TEST_DATABASE_PREFIX: prefix });
  // A replica set of our own goes with all that it holds.
  if (!given) return mongodb.stop;
  return async () => {
    const client = new MongoClient(given);
    const { databases } = await client.db().admin().listDatabases({ nameOnly: true });
    for (const { name } of databases) if (name.startsWith(prefix)) await client.db(name).dropDatabase();
    await client.close();
  };
}
