import { type Db, MongoClient, type MongoClientOptions, MongoError, ReadConcern } from 'mongodb';
import { ConnectionString } from 'mongodb-connection-string-url';
import { tellsOfFullDisk } from '../../model/full-disk.ts';
import type { Log } from '../runtime/log.ts';
import { withoutUrls } from '../runtime/safe-errors.ts';
import { FullDiskError, StartError } from '../runtime/start-error.ts';
import { APP_NAME } from './abandoned-transactions.ts';
import { DatabaseClock } from './clock.ts';
import { latestFormat, MIGRATIONS, type Migration, migrate } from './format.ts';
import { prepareDatabase } from './prepare.ts';
import { createStore, type Store } from './store.ts';

export type { Db };

// These outrank the URI's own: the promises depend on them.
const CLIENT: MongoClientOptions = {
  appName: APP_NAME,
  writeConcern: { w: 'majority' },
  readPreference: 'primary',
  ignoreUndefined: true,
  serverSelectionTimeoutMS: 5000,
};

// A primary that freezes or drops off the network closes no connection, and the driver ends what waits on it only
// after the sum of these. By default that is 40 s; this is less than the 5 s that a recovery may take. The URI may set others.
const NOTICE_SILENCE = { heartbeatFrequencyMS: 1000, connectTimeoutMS: 3000 };

interface Topology {
  sharded: boolean;
}

async function requireReplicaSet(db: Db): Promise<Topology> {
  const { setName, msg } = await db.command({ hello: 1 });
  const sharded = msg === 'isdbgrid';
  if (setName || sharded) return { sharded };
  throw new StartError(
    'MONGODB_URI names a standalone mongod, and Tallyroom needs a replica set for its transactions. ' +
      'One member is enough: restart mongod with --replSet rs0, then run rs.initiate() once in mongosh. ' +
      'Or unset MONGODB_URI to use the embedded database.',
  );
}

/** Connects, and hands over to `open`. If either fails, the connection is closed and the error says what to do. */
export async function openDatabase<Opened>(
  uri: string,
  open: (db: Db, topology: Topology) => Promise<Opened>,
): Promise<Opened> {
  let client: MongoClient | undefined;
  try {
    const address = new ConnectionString(uri);
    // A read concern on the client would undo snapshot reads.
    address.searchParams.delete('readConcernLevel');
    for (const [option, ms] of Object.entries(NOTICE_SILENCE)) {
      if (!address.searchParams.has(option)) address.searchParams.set(option, String(ms));
    }
    client = await new MongoClient(address.toString(), CLIENT).connect();
    const db = client.db(address.pathname.length > 1 ? undefined : 'tallyroom', {
      readConcern: new ReadConcern('majority'),
    });
    return await open(db, await requireReplicaSet(db));
  } catch (error) {
    await client?.close();
    if (client && !(error instanceof MongoError)) throw error;
    if (tellsOfFullDisk(error))
      throw new FullDiskError('the database', 'Free some space there, or give it a larger disk.');
    throw new StartError(
      `Could not use the database at MONGODB_URI: ${withoutUrls((error as Error).message)}. ` +
        'Check the address and the password, and that the replica set is running and has a primary.',
    );
  }
}

export function connectStore(uri: string, log: Log, migrations: readonly Migration[] = MIGRATIONS): Promise<Store> {
  return openDatabase(uri, async (db, { sharded }) => {
    const { deployment } = await prepareDatabase(db, latestFormat(migrations));
    const clock = new DatabaseClock(db);
    await clock.sync();
    const store = createStore({ db, clock, deployment, sharded }, log);
    await migrate(store, migrations, log);
    return store;
  });
}
