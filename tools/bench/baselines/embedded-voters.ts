import type { Db } from 'mongodb';
import { type Counts, countOptions, type Recipe } from './recipe.ts';

interface PollDoc {
  _id: string;
  counts: Counts;
  /** By option. */
  voters: Record<string, string[]>;
}

/** "Voting with Atomic Operators" (Kyle Banker, MongoDB Cookbook): one guarded update of a poll that lists its voters. */
export function embeddedVoters(db: Db): Recipe {
  const polls = db.collection<PollDoc>('polls');
  return {
    create(_id, options, ballots) {
      const votersOf = (option: string): string[] => [...ballots.keys()].filter((v) => ballots.get(v) === option);
      const voters = Object.fromEntries(options.map((option) => [option, votersOf(option)]));
      return polls.replaceOne({ _id }, { counts: countOptions(options, ballots.values()), voters }, { upsert: true });
    },

    async cast({ poll, options, voter, option }) {
      const isNew = Object.fromEntries(options.map((each) => [`voters.${each}`, { $ne: voter }]));
      const { matchedCount } = await polls.updateOne(
        { _id: poll, ...isNew },
        { $push: { [`voters.${option}`]: voter }, $inc: { [`counts.${option}`]: 1 } },
      );
      return matchedCount === 1;
    },

    async change({ poll, voter, option }, earlier) {
      const { matchedCount } = await polls.updateOne(
        { _id: poll, [`voters.${earlier}`]: voter },
        {
          $pull: { [`voters.${earlier}`]: voter },
          $push: { [`voters.${option}`]: voter },
          $inc: { [`counts.${earlier}`]: -1, [`counts.${option}`]: 1 },
        },
      );
      return matchedCount === 1;
    },

    async read(_id) {
      const { counts, voters } = (await polls.findOne({ _id })) as PollDoc;
      const recounted = Object.fromEntries(Object.entries(voters).map(([option, { length }]) => [option, length]));
      return { cached: counts, recounted };
    },
  };
}
