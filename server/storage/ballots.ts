import type { FindCursor } from 'mongodb';
import type { BallotDoc } from '../../model/documents.ts';
import type { Answer } from '../../model/index.ts';
import { under } from '../../model/row-ids.ts';
import type { Scope } from './collections.ts';

export const SCAN_BATCH = 5000;

/** All of a poll's ballots, a voter's next to each other. */
export function scanBallots({ ballots, session }: Scope, poll: string): FindCursor<BallotDoc> {
  return ballots.find({ _id: under(poll) }, { session, sort: { _id: 1 }, batchSize: SCAN_BATCH });
}

/** Each distinct answer in a poll, with the number of ballots that hold it. */
export function groupAnswers(
  { ballots, session }: Scope,
  poll: string,
): Promise<Array<{ answer: Answer; ballots: number }>> {
  const pipeline = [
    { $match: { _id: under(poll), answer: { $ne: null } } },
    { $group: { _id: '$answer', ballots: { $sum: 1 } } },
    { $project: { _id: 0, answer: '$_id', ballots: 1 } },
  ];
  return ballots.aggregate<{ answer: Answer; ballots: number }>(pipeline, { session, batchSize: SCAN_BATCH }).toArray();
}

/** The ballots with these ids, and all those under these parents. */
export function readBallots({ ballots, session }: Scope, ids: string[], parents: string[]): Promise<BallotDoc[]> {
  if (ids.length + parents.length === 0) return Promise.resolve([]);
  const $or = [{ _id: { $in: ids } }, ...parents.map((parent) => ({ _id: under(parent) }))];
  return ballots.find({ $or }, { session, batchSize: SCAN_BATCH }).toArray();
}
