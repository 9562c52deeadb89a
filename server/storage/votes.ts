import type { Collection, OptionalUnlessRequiredId } from 'mongodb';
import type { BallotDoc, ParticipantDoc, PollDoc } from '../../model/documents.ts';
import { hasBallotPerItem } from '../../model/kinds/index.ts';
import { rowId } from '../../model/row-ids.ts';
import type { CheckedVote } from '../../model/voting/check-vote.ts';
import { type RowChange, Rows } from '../../model/voting/rows.ts';
import type { Tally, TallyRows } from '../../model/voting/tally.ts';
import { readBallots } from './ballots.ts';
import { deleteByIds, type Scope, saveRows } from './collections.ts';
import { readParticipants, savePolls } from './items.ts';

/** From this many replacements, one more round trip pays for itself. */
const MANY_REPLACEMENTS = 20;

/** Reads the stored ballots of these votes' voters. */
export async function readVoteRows(tx: Scope, votes: CheckedVote[]): Promise<TallyRows> {
  const ids = (onBoard: boolean): string[] =>
    votes.flatMap(({ poll, voter, item }) => (onBoard === (item !== undefined) ? [rowId(poll, voter)] : []));
  return {
    ballots: new Rows(await readBallots(tx, ids(false))),
    participants: new Rows(await readParticipants(tx, ids(true))),
  };
}

/** All that these voters have stored in a poll. */
export async function readVoterRows(
  tx: Scope,
  poll: PollDoc,
  voters: string[],
): Promise<{ ballots: Map<string, BallotDoc>; participants: Map<string, ParticipantDoc> }> {
  const ids = voters.map((voter) => rowId(poll._id, voter));
  return {
    ballots: await readBallots(tx, hasBallotPerItem(poll) ? [] : ids),
    participants: await readParticipants(tx, hasBallotPerItem(poll) ? ids : []),
  };
}

export async function deleteVoterRows(tx: Scope, ballots: string[], participants: string[]): Promise<void> {
  await deleteByIds(tx, tx.ballots, ballots);
  await deleteByIds(tx, tx.participants, participants);
}

export async function saveVotes(tx: Scope, changed: Tally[], rows: TallyRows): Promise<void> {
  if (changed.length === 0) return;
  await savePolls(tx, changed);
  await saveMany(tx, tx.ballots, rows.ballots.changes);
  await saveMany(tx, tx.participants, rows.participants.changes);
}

/** Stores the same as `saveRows`. MongoDB plans each replacement on its own, so a crowd's rows are deleted and inserted again. */
async function saveMany<Doc extends { _id: string }>(
  tx: Scope,
  collection: Collection<Doc>,
  changes: Array<RowChange<Doc>>,
): Promise<void> {
  const stale = changes.flatMap(({ _id, before }) => (before ? [_id] : []));
  if (stale.length < MANY_REPLACEMENTS) return saveRows(tx, collection, changes);
  const { session } = tx;
  await deleteByIds(tx, collection, stale);
  const docs = changes.map(({ after }) => after);
  await collection.insertMany(docs as Array<OptionalUnlessRequiredId<Doc>>, { session, ordered: false });
}
