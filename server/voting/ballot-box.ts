import type { VoteReply } from 'tallyroom-client/protocol';
import { ItemLedger } from '../items/item-ledger.ts';
import { orRefusal, Refusal } from '../refusal.ts';
import type { Services } from '../services.ts';
import { readByIds, type Scope } from '../storage/collections.ts';
import type { PollDoc } from '../storage/documents.ts';
import { readItems } from '../storage/items.ts';
import { addToPoll } from '../storage/polls.ts';
import { rowId } from '../storage/row-ids.ts';
import { Rows } from '../storage/rows.ts';
import { type CastVote, type CheckedVote, checkVote } from './check-vote.ts';
import { backedItems } from './contribution.ts';
import { groupCommit, type PollQueue } from './group-commit.ts';
import { Tally, type TallyRows } from './tally.ts';

/** The only way in which a ballot is written. */
export type BallotBox = PollQueue<CastVote, VoteReply>;

async function readRows(tx: Scope, poll: PollDoc, votes: CheckedVote[]): Promise<TallyRows> {
  const ballotIds = votes.map((vote) => vote.ballotId);
  const ballots = await readByIds(tx, tx.ballots, ballotIds);
  const itemIds = votes.flatMap((vote) => {
    if (vote.item !== undefined) return [vote.item];
    const answers = [vote.answer, ballots.get(vote.ballotId)?.answer ?? null];
    return answers.flatMap((answer) => backedItems(poll, vote, answer)).map((item) => item.id);
  });
  const participantIds = votes.flatMap(({ voter, item }) => (item === undefined ? [] : [rowId(poll._id, voter)]));
  return {
    ballots: new Rows(ballots),
    items: new ItemLedger(poll, await readItems(tx, poll._id, itemIds)),
    participants: new Rows(await readByIds(tx, tx.participants, participantIds)),
  };
}

async function commitVotes(tx: Scope, poll: PollDoc, batch: CastVote[]): Promise<Array<VoteReply | Refusal>> {
  const checked = batch.map((vote) => orRefusal(() => checkVote(poll, vote)));
  const valid = checked.filter((vote): vote is CheckedVote => !(vote instanceof Refusal));
  const rows = await readRows(tx, poll, valid);
  const tally = new Tally(poll, rows);
  const replies = checked.map((vote) => (vote instanceof Refusal ? vote : tally.cast(vote)));
  if (rows.ballots.changed) {
    // The poll goes first, so that a conflict costs little.
    await addToPoll(tx, poll, tally.increments);
    await rows.ballots.saveUnindexed(tx, tx.ballots);
    await rows.items.rows.saveCounted(tx, tx.items, 'votes');
    await rows.participants.saveUnindexed(tx, tx.participants);
  }
  return replies;
}

export function createBallotBox(services: Services): BallotBox {
  return groupCommit(services, commitVotes, services.metrics.committed);
}
