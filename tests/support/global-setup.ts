import { startMongodb } from './mongodb.ts';

/** One replica set serves the whole run. Workers inherit its address. */
export default async function setup() {
  const mongodb = await startMongodb();
  process.env.TEST_MONGODB_URI = mongodb.uri;
  return mongodb.stop;
}
