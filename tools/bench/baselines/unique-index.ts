import { type Db, MongoServerError } from 'mongodb';
import type { BallotDoc } from '../../../model/documents.ts';
import { ballotId, under } from '../../../model/row-ids.ts';
import { type Counts, countOptions, type Recipe } from './recipe.ts';

const DUPLICATE_KEY = 11000;

/** A ballot under a unique index, then an `$inc`. The index is `_id`, as in Tallyroom, so that there is only one. */
export function uniqueIndex(db: Db): Recipe {
  const polls = db.collection<{ _id: string; counts: Counts }>('polls');
  const ballots = db.collection<BallotDoc>('ballots');
  return {
    async create(poll, options, given) {
      const docs = [...given].map(([voter, option]) => ({ _id: ballotId({ poll, voter }), answer: [option], seq: 1 }));
      if (docs.length > 0) await ballots.insertMany(docs);
      await polls.replaceOne({ _id: poll }, { counts: countOptions(options, given.values()) }, { upsert: true });
    },

    async cast(vote) {
      try {
        await ballots.insertOne({ _id: ballotId(vote), answer: [vote.option], seq: vote.seq });
      } catch (error) {
        if (error instanceof MongoServerError && error.code === DUPLICATE_KEY) return false;
        throw error;
      }
      await polls.updateOne({ _id: vote.poll }, { $inc: { [`counts.${vote.option}`]: 1 } });
      return true;
    },

    async change(vote, earlier) {
      const { poll, option, seq } = vote;
      const filter = { _id: ballotId(vote), answer: [earlier] };
      const { matchedCount } = await ballots.updateOne(filter, { $set: { answer: [option], seq } });
      if (matchedCount === 0) return false;
      await polls.updateOne({ _id: poll }, { $inc: { [`counts.${earlier}`]: -1, [`counts.${option}`]: 1 } });
      return true;
    },

    async read(poll) {
      const cached = (await polls.findOne({ _id: poll }))?.counts ?? {};
      const stored = await ballots.find({ _id: under(poll) }).toArray();
      const chosen = stored.flatMap(({ answer }) => answer as string[]);
      return { cached, recounted: countOptions(Object.keys(cached), chosen) };
    },
  };
}
