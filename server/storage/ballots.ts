import type { FindCursor } from 'mongodb';
import type { BallotDoc, FromDevice } from '../../model/documents.ts';
import type { Answer, Ballot } from '../../model/index.ts';
import type { Scope } from './collections.ts';
import { ballotKey, under } from './row-ids.ts';

export const SCAN_BATCH = 5000;

/** A ballot with the device that cast it. Only `ballotView` makes it fit to send. */
export type StoredBallot = Ballot & FromDevice;

export function storedBallot({ _id, answer, seq, device }: BallotDoc): StoredBallot {
  const { poll, item } = ballotKey(_id);
  return { poll, item, answer, seq, device };
}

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
