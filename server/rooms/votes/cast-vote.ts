import type { PollDoc } from '../../../model/documents.ts';
import { kindOf } from '../../../model/kinds/index.ts';
import { orRefusal, Refusal } from '../../../model/refusal.ts';
import { type CastVote, type CheckedVote, checkVote } from '../../../model/voting/check-vote.ts';
import { Tally, type VoteOutcome } from '../../../model/voting/tally.ts';
import type { Outcomes } from '../../runtime/batcher.ts';
import type { Scope } from '../../storage/collections.ts';
import { inRoom, readPollsById } from '../../storage/polls.ts';
import { readVoteRows, saveVotes } from '../../storage/votes.ts';
import type { Writer } from '../commit-queue.ts';
import { exceptRevoked } from '../invites/revoking.ts';
import { readScreening } from '../items/screening.ts';
import { closeIfDue, isDue } from '../polls/closing.ts';
import type { Services } from '../services.ts';

async function readPollsClosingDue(tx: Scope, votes: CastVote[], now: number): Promise<Map<string, PollDoc>> {
  const polls = await readPollsById(
    tx,
    votes.map((vote) => vote.poll),
  );
  for (const [id, poll] of polls) {
    if (polls.size > 1 && isDue(poll, now)) throw new Error('A close can take long, so it shares no transaction');
    polls.set(id, await closeIfDue(tx, poll, now));
  }
  return polls;
}

/** Reads, decides in memory, and writes. Ballots and counters commit together, which is why they always agree. */
async function writeVotes(
  tx: Scope,
  votes: CastVote[],
  now: number,
  guessing: boolean,
): Promise<Outcomes<VoteOutcome>> {
  const polls = await readPollsClosingDue(tx, votes, now);
  const checked = votes.map((vote) => orRefusal(() => checkVote(inRoom(polls.get(vote.poll), vote.room), vote)));
  const valid = checked.filter((vote): vote is CheckedVote => !(vote instanceof Refusal));
  const rows = await readVoteRows(tx, polls, valid, guessing);

  const tallies = new Map<string, Tally>();
  for (const [id, poll] of polls) {
    const texts = (): string[] =>
      valid.flatMap((vote) => (vote.poll === id ? [vote.answer ?? []].flat().map(String) : []));
    tallies.set(id, new Tally(poll, rows, kindOf(poll).items?.mentions && (await readScreening(tx, poll, texts()))));
  }
  const outcomes = checked.map((vote) =>
    vote instanceof Refusal ? vote : (tallies.get(vote.poll) as Tally).cast(vote),
  );

  await saveVotes(
    tx,
    [...tallies.values()].filter((tally) => tally.changed),
    rows,
  );
  return outcomes;
}

const VOTES: Writer<CastVote, VoteOutcome> = {
  write: (tx, votes, now) => exceptRevoked(tx, votes, (allowed) => writeVotes(tx, allowed, now, false)),
  writeShared: (tx, votes, now) => exceptRevoked(tx, votes, (allowed) => writeVotes(tx, allowed, now, true)),
};

/** The only way in which a ballot is written. Resolves once a majority of the replica set has it. */
export function castVote({ commits }: Pick<Services, 'commits'>, vote: CastVote): Promise<VoteOutcome> {
  return commits.add(VOTES, vote.poll, vote);
}
