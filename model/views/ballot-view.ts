import type { StoredBallot } from '../../server/storage/ballots.ts';
import type { FromDevice } from '../documents.ts';
import type { Ballot, BallotElsewhere } from '../index.ts';
import { isOwn } from './visibility.ts';

export function ballotView(stored: StoredBallot, at: FromDevice): Ballot | BallotElsewhere {
  const { poll, item, answer, seq } = stored;
  return isOwn(stored, at) ? { poll, item, answer, seq } : { poll, elsewhere: true };
}

/** One mark stands for all of a board's ballots that were cast elsewhere: their number would tell too much. */
export function ballotsView(stored: StoredBallot[], at: FromDevice): Array<Ballot | BallotElsewhere> {
  const views = stored.map((ballot) => ballotView(ballot, at));
  const marks = new Map(views.filter((view) => 'elsewhere' in view).map((mark) => [mark.poll, mark]));
  return [...views.filter((view) => 'seq' in view), ...marks.values()];
}
