import { randomUUID } from 'node:crypto';
import { type Db, type Document, MongoServerError } from 'mongodb';
import { StartError } from '../../runtime/start-error.ts';
import { collectionsOf } from '../collections.ts';
import { requireUsable } from '../format.ts';
import type { WriteRecords } from './archive.ts';
import { collectionNames, dataIn, EXACT, type Header, type Summary } from './contents.ts';

/** What a running server acts on comes last, so that during a restore it never meets a room or poll without its rows. */
const LAST = ['rooms', 'polls', 'deliveries', 'trash'];

/** Writes every collection as it was at one moment. It changes nothing, and holds up no vote. */
export function backUp({ client, databaseName }: Db, write: WriteRecords): Promise<Summary> {
  // With no read concern of its own: the driver would use that in place of the session's snapshot.
  const db = client.db(databaseName);
  return client.withSession({ snapshot: true }, async (session) => {
    // The first read fixes the moment.
    const meta = await collectionsOf(db).meta.findOne({ _id: 'tallyroom' }, { session });
    if (!meta) throw new StartError(`The database "${databaseName}" holds no Tallyroom data. Check MONGODB_URI.`);
    requireUsable(meta);
    const { format, migratedTo, salt } = meta;
    const header: Header = { tallyroom: 'backup', format, migratedTo, salt, id: randomUUID(), takenAt: new Date() };
    const summary = { ...header, rooms: 0, documents: 0 };
    const names = (await collectionNames(db)).sort().sort((a, b) => LAST.indexOf(a) - LAST.indexOf(b));

    async function* records(): AsyncGenerator<Document> {
      yield header;
      for (const collection of names) {
        const cursor = db.collection(collection).find(dataIn(collection), { session, batchSize: 5000, ...EXACT });
        for await (const document of cursor) {
          summary.documents++;
          if (collection === 'rooms') summary.rooms++;
          yield { collection, document };
        }
      }
      yield { end: summary.documents };
    }
    await write(records()).catch((error) => {
      if (!(error instanceof MongoServerError && error.codeName === 'SnapshotTooOld')) throw error;
      throw new StartError(
        'The backup took longer than MongoDB keeps a snapshot. Raise its minSnapshotHistoryWindowInSeconds parameter.',
      );
    });
    return summary;
  });
}
