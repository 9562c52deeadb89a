import type { BallotDoc, FromDevice } from '../documents.ts';
import type { Ballot, BallotElsewhere } from '../events.ts';
import { ballotKey } from '../row-ids.ts';
import { isOwn } from './visibility.ts';

/** A ballot with the device that cast it. Only `ballotView` makes it fit to send. */
export type StoredBallot = Ballot & FromDevice;

export function storedBallot({ _id, answer, seq, device }: BallotDoc): StoredBallot {
  const { poll, item } = ballotKey(_id);
  return { poll, item, answer, seq, device };
}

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
