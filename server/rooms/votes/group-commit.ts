import type { Refusal } from '../../../model/refusal.ts';
import type { PollRef } from '../../../model/row-ids.ts';
import { Batcher } from '../../runtime/batcher.ts';
import type { Turns } from '../../storage/redis/turns.ts';

export interface PollQueue<Job, Outcome> {
  add(job: Job): Promise<Outcome>;
  /** Resolves once the jobs in hand are done. */
  drain(): Promise<void>;
}

/**
 * Gives one outcome for each job, in order. They are known only after the commit, even when nothing changed:
 * until then, what the transaction read could still be rolled back.
 */
type CommitBatch<Job, Outcome> = (batch: Job[]) => Promise<Array<Outcome | Refusal>>;

/** Commits each poll's jobs a batch at a time, in turn with the poll's other writers. */
export function groupCommit<Job extends PollRef, Outcome>(
  turns: Turns,
  commit: CommitBatch<Job, Outcome>,
): PollQueue<Job, Outcome> {
  const batcher = new Batcher<Job, Outcome>({
    inTurn: (lane, work) => turns.take(lane.slice(lane.indexOf('/') + 1), work),
    run: (_lane, batch) => commit(batch),
  });
  // Jobs for the same poll of another room queue apart, and all fail there.
  return { add: (job) => batcher.add(`${job.room}/${job.poll}`, job), drain: () => batcher.drain() };
}
