import type { PollDoc } from '../../../model/documents.ts';
import { orRefusal, Refusal } from '../../../model/refusal.ts';
import { type CastVote, type CheckedVote, checkVote } from '../../../model/voting/check-vote.ts';
import { Tally, type VoteOutcome } from '../../../model/voting/tally.ts';
import { readByIds, type Scope } from '../../storage/collections.ts';
import { saveCounted, saveUnindexed } from '../../storage/crowd-saves.ts';
import { addToPolls, inRoom } from '../../storage/polls.ts';
import { transactOnce } from '../../storage/transact-once.ts';
import { exceptRevoked } from '../invites/revoking.ts';
import { closeIfDue, isDue } from '../polls/closing.ts';
import type { Services } from '../services.ts';
import { groupCommit, type PollQueue } from './group-commit.ts';
import { readRows } from './read-rows.ts';
import { SharedCommit } from './shared-commit.ts';

/** The only way in which a ballot is written. */
export type BallotBox = PollQueue<CastVote, VoteOutcome>;

type Replies = Array<VoteOutcome | Refusal>;

async function readPollsOf(tx: Scope, votes: CastVote[], now: number): Promise<Map<string, PollDoc>> {
  const ids = votes.map((vote) => vote.poll);
  const polls = await readByIds(tx, tx.polls, ids);
  for (const [id, poll] of polls) {
    if (polls.size > 1 && isDue(poll, now)) throw new Error('A close can take long, so it shares no transaction');
    polls.set(id, await closeIfDue(tx, poll, now));
  }
  return polls;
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

  function surely(votes: CastVote[]): Promise<Replies> {
    const withoutGuesses = votes.map((vote) => ({ ...vote, seemsFirst: false }));
    return measured(store.transact((tx) => write(tx, withoutGuesses)));
  }

  // Polls that shared a transaction would also share each other's shards, and so their outages.
  if (store.sharded) return groupCommit(turns, surely);
  const shared = new SharedCommit({ surely, once: (votes) => measured(transactOnce(store, (tx) => write(tx, votes))) });
  return groupCommit(turns, (batch) => shared.commit(batch));
}
