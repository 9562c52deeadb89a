import type { PollDoc } from '../../../model/documents.ts';
import { kindOf } from '../../../model/kinds/index.ts';
import { rowId } from '../../../model/row-ids.ts';
import type { CheckedVote } from '../../../model/voting/check-vote.ts';
import { backedItems } from '../../../model/voting/contribution.ts';
import type { Screening } from '../../../model/voting/item-ledger.ts';
import { Rows } from '../../../model/voting/rows.ts';
import type { TallyRows } from '../../../model/voting/tally.ts';
import { readByIds, type Scope } from '../../storage/collections.ts';
import { readScreening } from '../items/screening.ts';

/** Reads what deciding and counting these votes needs, and no more: most votes are their voter's first. */
export async function readRows(
  tx: Scope,
  polls: ReadonlyMap<string, PollDoc>,
  votes: CheckedVote[],
): Promise<TallyRows> {
  const pollOf = (vote: CheckedVote): PollDoc => polls.get(vote.poll) as PollDoc;
  const participantIds = votes.flatMap(({ poll, voter, item }) => (item === undefined ? [] : [rowId(poll, voter)]));
  const participants = await readByIds(tx, tx.participants, participantIds);

  function needsStoredBallot(vote: CheckedVote): boolean {
    // A voter's first ballot on a board makes them a participant.
    if (vote.item !== undefined) return participants.has(rowId(vote.poll, vote.voter));
    // In an open poll a first vote is always inserted, so after a wrong guess the unique index aborts the transaction.
    return !(vote.seemsFirst && pollOf(vote).status === 'open');
  }
  const ballotIds = votes.filter(needsStoredBallot).map((vote) => vote.ballotId);
  const ballots = await readByIds(tx, tx.ballots, ballotIds);

  const itemIds = votes.flatMap((vote) => {
    if (vote.item !== undefined) return [rowId(vote.poll, vote.item)];
    const backed = [vote, ballots.get(vote.ballotId)].flatMap((ballot) => backedItems(pollOf(vote), vote, ballot));
    return backed.map(({ id }) => rowId(vote.poll, id));
  });
  const items = await readByIds(tx, tx.items, itemIds);

  const screenings = new Map<string, Screening>();
  for (const poll of polls.values()) {
    if (!kindOf(poll).items?.mentions) continue;
    const texts = votes.flatMap((vote) => (vote.poll === poll._id ? [vote.answer ?? []].flat().map(String) : []));
    screenings.set(poll._id, await readScreening(tx, poll, texts));
  }
  return { ballots: new Rows(ballots), items: new Rows(items), participants: new Rows(participants), screenings };
}
