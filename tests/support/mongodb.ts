import { randomBytes } from 'node:crypto';
import { MongoClient } from 'mongodb';
import { startEmbeddedDatabase } from '../../server/main/embedded/database.ts';
import { createTempFolder } from './temp-folder.ts';

export interface TestMongodb {
  uri: string;
  /** Says "(emulated)" when it is, which belongs beside any figure measured on it. */
  label: string;
  stop(): Promise<void>;
}

export interface TestDatabase {
  uri: string;
  name: string;
  drop(): Promise<void>;
}

/** Options for `findMongod` that follow the same settings as the server. */
export function mongodSearch() {
  return {
    cacheDir: process.env.MONGODB_CACHE_DIR || undefined,
    downloadUrl: process.env.MONGODB_DOWNLOAD_URL || undefined,
    report: console.error,
  };
}

/** The replica set in TEST_MONGODB_URI, or else a new one in a temporary folder, with fail points allowed. */
export async function startMongodb(): Promise<TestMongodb> {
  const given = process.env.TEST_MONGODB_URI;
  if (given) return { uri: given, label: 'the MongoDB in TEST_MONGODB_URI', stop: async () => {} };

  const folder = createTempFolder();
  try {
    const { uri, label, stop } = await startEmbeddedDatabase({
      ...mongodSearch(),
      dataDir: folder.path,
      testCommands: true,
    });
    return { uri, label, stop: () => stop().then(folder.remove) };
  } catch (error) {
    await folder.remove();
    throw error;
  }
}

/** Names a database that nothing else uses. Outside vitest, pass the `uri` from `startMongodb`. */
export function freshDatabase(serverUri = process.env.TEST_MONGODB_URI): TestDatabase {
  if (!serverUri) throw new Error('Pass the uri from startMongodb(), or set TEST_MONGODB_URI.');
  const name = `${process.env.TEST_DATABASE_PREFIX ?? 'tallyroom_test_'}${randomBytes(6).toString('hex')}`;
  // `URL` cannot parse a list of hosts.
  const uri = serverUri.replace(/^([^/]+\/\/[^/?]+)[^?]*/, `$1/${name}`);
  async function drop() {
    const client = new MongoClient(uri);
    await client
      .db()
      .dropDatabase()
      .finally(() => client.close());
  }
  return { uri, name, drop };
}
