import { randomBytes } from 'node:crypto';
import type { BallotDoc } from '../../../model/documents.ts';
import type { Poll } from '../../../model/index.ts';
import { ballotId } from '../../../model/row-ids.ts';

const VOTER_ID_LENGTH = 22;

const randomId = (length: number): string => randomBytes(length).toString('base64url').slice(0, length);

/** The ballots of a new poll like this one, as Tallyroom would store them. */
export function ballotsLike({ id, options }: Poll, count: number): BallotDoc[] {
  const poll = randomId(id.length);
  const voters = randomId(VOTER_ID_LENGTH * count);
  return Array.from({ length: count }, (_, index) => ({
    _id: ballotId({ poll, voter: voters.slice(VOTER_ID_LENGTH * index, VOTER_ID_LENGTH * (index + 1)) }),
    answer: [options[index % options.length]?.id as string],
    seq: 1,
  }));
}
