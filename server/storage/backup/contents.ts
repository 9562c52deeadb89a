import { BSON, type Db, type Document } from 'mongodb';
import { z } from 'zod';
import { StartError } from '../../runtime/start-error.ts';
import { requireKnownFormat } from '../format.ts';
import { readArchive } from './archive.ts';

// A backup's records are a header, a row for each document, and an end that counts them.

/** Keeps each number's stored type. */
export const EXACT = { promoteValues: false } as const;

const headerSchema = z.object({
  tallyroom: z.literal('backup'),
  format: z.int().positive(),
  migratedTo: z.object({ after: z.string() }).optional(),
  salt: z.string(),
  id: z.uuid(),
  takenAt: z.date(),
});
const rowSchema = z.object({
  collection: z.string().regex(/^(?!system\.)[^$\0]+$/),
  document: z.custom<Document>((value) => typeof value === 'object' && value !== null && '_id' in value),
});

export type Header = z.infer<typeof headerSchema>;
export type Row = z.infer<typeof rowSchema>;

export interface Summary extends Header {
  rooms: number;
  documents: number;
}

/** Asked of the database, so that a collection added later cannot be forgotten. */
export async function collectionNames(db: Db): Promise<string[]> {
  const found = await db.listCollections({ type: 'collection' }, { nameOnly: true }).toArray();
  return found.map(({ name }) => name).filter((name) => !name.startsWith('system.'));
}

/** Matches a collection's data. What a backup keeps of the `meta` document is in its header. */
export function dataIn(collection: string): Document {
  return collection === 'meta' ? { _id: { $ne: 'tallyroom' } } : {};
}

/** Reads a backup to its end, and rejects unless it is whole. `take` gets the rows on the way, in batches. */
export async function readBackup(file: string, take: (rows: Row[]) => unknown): Promise<Summary> {
  let summary: Summary | undefined;
  for await (const batch of checkedBatches(file)) {
    summary = batch.summary;
    await take(batch.rows);
  }
  return summary as Summary;
}

async function* checkedBatches(file: string): AsyncGenerator<{ rows: Row[]; summary: Summary }> {
  let summary: Summary | undefined;
  let end: number | undefined;
  try {
    for await (const records of readArchive(file)) {
      const rows: Row[] = [];
      for (const bytes of records) {
        if (end !== undefined) throw new Error('records follow its end');
        if (!summary) {
          summary = { ...readHeader(file, bytes), rooms: 0, documents: 0 };
          continue;
        }
        const record = BSON.deserialize(bytes, EXACT);
        if ('end' in record) end = Number(record.end);
        else rows.push(rowSchema.parse(record));
      }
      if (!summary) continue;
      summary.documents += rows.length;
      summary.rooms += rows.filter(({ collection }) => collection === 'rooms').length;
      yield { rows, summary };
    }
    if (!summary || end !== summary.documents) throw new Error('records are missing');
  } catch (error) {
    throw explain(file, error as Error);
  }
}

function readHeader(file: string, bytes: Buffer): Header {
  const record = BSON.deserialize(bytes);
  // First, because a newer release's header may differ in all else.
  requireKnownFormat(file, headerSchema.pick({ tallyroom: true, format: true }).parse(record).format);
  return headerSchema.parse(record);
}

function explain(file: string, error: Error): StartError {
  if (error instanceof StartError) return error;
  if ('syscall' in error) return new StartError(`${file} cannot be read (${error.message}).`);
  const cause = error instanceof z.ZodError ? 'a record is of an unknown kind' : error.message;
  return new StartError(`${file} is cut short, damaged, or not a Tallyroom backup (${cause}).`);
}
