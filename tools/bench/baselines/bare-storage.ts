import type { Db } from 'mongodb';
import type { BallotDoc } from '../../../model/documents.ts';
import type { Poll } from '../../../model/index.ts';
import { collectionsOf } from '../../../server/storage/collections.ts';
import type { Bench } from '../bench.ts';
import { inParallel } from '../load/pace.ts';
import type { Readings } from '../measure/sheet.ts';
import { ballotsLike } from './ballots-like.ts';
import { fastest } from './sweep.ts';

const TRIAL_MS = 500;
const MAX_BATCHES = 5000;

type Shape = [batchSize: number, atATime: number];
/** Writes one batch, and resolves with how many ballots MongoDB stored. */
type WriteBatch = () => Promise<number>;

export interface Ceiling {
  name: string;
  shapes: Shape[];
  prepare(db: Db, like: Poll, shape: Shape): Promise<WriteBatch>;
}

const insertMany: Ceiling = {
  name: 'bare insertMany',
  shapes: [250, 1000, 4000].flatMap((size) => [1, 2, 4].map((width): Shape => [size, width])),
  async prepare(db, like, [size]) {
    const { ballots } = collectionsOf(db);
    return async () => (await ballots.insertMany(ballotsLike(like, size), { ordered: false })).insertedCount;
  },
};

const bulkWrite: Ceiling = {
  name: 'bare bulkWrite',
  shapes: [250, 500].flatMap((size) => [2, 4].map((width): Shape => [size, width])),
  async prepare(db, like, [size, width]) {
    const { ballots } = collectionsOf(db);
    const idle = Array.from({ length: width }, () => ballotsLike(like, size));
    await Promise.all(idle.map((docs) => ballots.insertMany(docs)));
    return async () => {
      const docs = (idle.pop() as BallotDoc[]).map((doc) => ({ ...doc, seq: doc.seq + 1 }));
      const writes = docs.map((doc) => ({ replaceOne: { filter: { _id: doc._id }, replacement: doc } }));
      // MongoDB replaces faster in a transaction, where the batch shares one commit. It inserts faster outside one.
      const { modifiedCount } = await db.client.withSession((session) =>
        session.withTransaction(() => ballots.bulkWrite(writes, { session, ordered: false })),
      );
      idle.push(docs);
      return modifiedCount;
    };
  },
};

/** What MongoDB allows: ballots written in bulk, with no socket and no tally. */
export const CEILINGS = { 'first votes': insertMany, 'changed votes': bulkWrite };

/** Finds a ceiling's best shape, and returns the function that measures it so. */
export async function tuneCeiling(
  bench: Bench,
  ceiling: Ceiling,
  like: Poll,
): Promise<(ms: number) => Promise<Readings>> {
  const db = bench.database.open(bench.freshDatabase());

  async function measure([size, width]: Shape, ms: number): Promise<Readings> {
    const writeBatch = await ceiling.prepare(db, like, [size, width]);
    const meter = bench.meter(undefined, ceiling.name);
    let written = 0;
    const tookMs = await meter.during(async () => {
      const start = performance.now();
      function* turns(): Generator<number> {
        for (let turn = 0; turn < MAX_BATCHES && performance.now() < start + ms; turn++) yield turn;
      }
      await inParallel(turns(), width, async () => {
        if ((await writeBatch()) !== size) throw new Error('MongoDB did not store a whole batch.');
        written += size;
      });
      return performance.now() - start;
    });
    return { rate: [(1000 * written) / tookMs, 'votes/s'], ...meter.readings(written) };
  }

  const shapes = ceiling.shapes.map(([size, width]): Shape => [bench.count(size), width]);
  const best = await fastest(shapes, async (shape) => (await measure(shape, bench.ms(TRIAL_MS))).rate?.[0] ?? 0);
  bench.record(`tuning: ${ceiling.name}`, { 'batch size': [best[0], ''], 'batches at a time': [best[1], ''] });
  return (ms) => measure(best, ms);
}
