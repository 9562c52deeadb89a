import type { Migration } from '../../server/storage/format.ts';

export const QUIET = { info() {}, warn() {}, error() {} };

/** Changes three ballots a batch, in a way that shows if it is done twice or out of order. */
function changeBallots(update, beforeCommit = async (_after: string) => {}): Migration {
  return {
    prepare: (db) => db.collection('ballots').createIndex({ seq: 1 }),
    async step({ ballots, session }, after) {
      const batch = await ballots.find({ _id: { $gt: after } }, { session, sort: '_id', limit: 3 }).toArray();
      const ids = batch.map(({ _id }) => _id);
      await ballots.updateMany({ _id: { $in: ids } }, update, { session });
      await beforeCommit(after);
      return ids.at(-1) ?? null;
    },
  };
}

export const addOne = (beforeCommit?) => changeBallots({ $inc: { seq: 1 } }, beforeCommit);
export const timesTen = () => changeBallots({ $mul: { seq: 10 } });
