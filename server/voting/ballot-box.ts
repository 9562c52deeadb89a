import type { VoteReply } from 'tallyroom-client/protocol';
import { exceptRevoked } from '../invites/revoking.ts';
import { closeIfDue, isDue } from '../polls/closing.ts';
import { orRefusal, Refusal } from '../refusal.ts';
import type { Services } from '../services.ts';
import { readByIds, type Scope } from '../storage/collections.ts';
import { saveCounted, saveUnindexed } from '../storage/crowd-saves.ts';
import type { PollDoc } from '../storage/documents.ts';
import { addToPolls, inRoom } from '../storage/polls.ts';
import { rowId } from '../storage/row-ids.ts';
import { Rows } from '../storage/rows.ts';
import { transactOnce } from '../storage/transact-once.ts';
import { type CastVote, type CheckedVote, checkVote } from './check-vote.ts';
import { backedItems } from './contribution.ts';
import { groupCommit, type PollQueue } from './group-commit.ts';
import { SharedCommit } from './shared-commit.ts';
import { Tally, type TallyRows } from './tally.ts';

/** The only way in which a ballot is written. */
export type BallotBox = PollQueue<CastVote, VoteReply>;

type Polls = ReadonlyMap<string, PollDoc>;
type Replies = Array<VoteReply | Refusal>;

async function readPollsOf(tx: Scope, votes: CastVote[], now: number): Promise<Polls> {
  const ids = votes.map((vote) => vote.poll);
  const polls = await readByIds(tx, tx.polls, ids);
  for (const [id, poll] of polls) {
    if (polls.size > 1 && isDue(poll, now)) throw new Error('A close can take long, so it shares no transaction');
    polls.set(id, await closeIfDue(tx, poll, now));
  }
  return polls;
}

async function readRows(tx: Scope, polls: Polls, votes: CheckedVote[]): Promise<TallyRows> {
  const participantIds = votes.flatMap(({ poll, voter, item }) => (item === undefined ? [] : [rowId(poll, voter)]));
  const participants = await readByIds(tx, tx.participants, participantIds);
  // A voter's first ballot on a board makes them a participant, so the others have none to read.
  const ballotIds = votes
    .filter(({ poll, voter, item }) => item === undefined || participants.has(rowId(poll, voter)))
    .map((vote) => vote.ballotId);
  const ballots = await readByIds(tx, tx.ballots, ballotIds);
  const itemIds = votes.flatMap((vote) => {
    if (vote.item !== undefined) return [rowId(vote.poll, vote.item)];
    const answers = [vote.answer, ballots.get(vote.ballotId)?.answer ?? null];
    const items = answers.flatMap((answer) => backedItems(polls.get(vote.poll) as PollDoc, vote, answer));
    return items.map((item) => rowId(vote.poll, item.id));
  });
  return {
    ballots: new Rows(ballots),
    items: new Rows(await readByIds(tx, tx.items, itemIds)),
    participants: new Rows(participants),
  };
}

async function writeVotes(tx: Scope, votes: CastVote[], now: number): Promise<Replies> {
  const polls = await readPollsOf(tx, votes, now);
  const checked = votes.map((vote) => orRefusal(() => checkVote(inRoom(polls.get(vote.poll), vote.room), vote)));
  const valid = checked.filter((vote): vote is CheckedVote => !(vote instanceof Refusal));
  const rows = await readRows(tx, polls, valid);
  const tallies = new Map([...polls].map(([id, poll]) => [id, new Tally(poll, rows)]));
  const replies = checked.map((vote) =>
    vote instanceof Refusal ? vote : (tallies.get(vote.poll) as Tally).cast(vote),
  );
  const changed = [...tallies.values()].filter((tally) => tally.changed);
  if (changed.length > 0) {
    // The polls go first, so that a conflict costs little.
    await addToPolls(tx, changed);
    await saveUnindexed(tx, tx.ballots, rows.ballots.changes);
    await saveCounted(tx, tx.items, rows.items.changes, 'votes');
    await saveUnindexed(tx, tx.participants, rows.participants.changes);
  }
  return replies;
}

export function createBallotBox({ store, turns, metrics }: Services): BallotBox {
  const write = (tx: Scope, votes: CastVote[]): Promise<Replies> =>
    exceptRevoked(tx, votes, (allowed) => writeVotes(tx, allowed, store.clock.now()));

  async function measured<Outcome extends Replies | undefined>(transaction: Promise<Outcome>): Promise<Outcome> {
    const startedAt = performance.now();
    const replies = await transaction;
    if (replies) metrics.committed(replies.length, performance.now() - startedAt);
    return replies;
  }

  const alone = (votes: CastVote[]): Promise<Replies> => measured(store.transact((tx) => write(tx, votes)));
  // Polls that shared a transaction would also share each other's shards, and so their outages.
  if (store.sharded) return groupCommit(turns, alone);
  const shared = new SharedCommit({
    alone,
    together: (votes) => measured(transactOnce(store, (tx) => write(tx, votes))),
  });
  return groupCommit(turns, (batch) => shared.commit(batch));
}
