import { exceptRevoked, type Revocable } from '../invites/revoking.ts';
import { closeIfDue } from '../polls/closing.ts';
import type { Refusal } from '../refusal.ts';
import type { Services } from '../services.ts';
import type { Scope } from '../storage/collections.ts';
import type { PollDoc } from '../storage/documents.ts';
import { type PollRef, readPoll } from '../storage/polls.ts';
import { Batcher } from '../timing/batcher.ts';

export interface PollQueue<Job, Outcome> {
  add(job: Job): Promise<Outcome>;
  /** Resolves once the jobs in hand are done. */
  drain(): Promise<void>;
}

type Commit<Job, Outcome> = (tx: Scope, poll: PollDoc, batch: Job[], now: number) => Promise<Array<Outcome | Refusal>>;

/** Jobs for the same poll of another room queue apart, and all fail there. */
function laneOf({ room, poll }: PollRef): string {
  return `${room}/${poll}`;
}

function refOf(lane: string): PollRef {
  const [room = '', poll = ''] = lane.split('/');
  return { room, poll };
}

/**
 * Writes jobs with one transaction for each batch and poll. Outcomes are known only after the commit,
 * even when nothing changed: until then, what the transaction read could still be rolled back.
 */
export function groupCommit<Job extends PollRef & Revocable, Outcome>(
  { store, turns }: Services,
  commit: Commit<Job, Outcome>,
  onCommitted?: (jobs: number, ms: number) => void,
): PollQueue<Job, Outcome> {
  const batcher = new Batcher<Job, Outcome>({
    inTurn: (lane, work) => turns.take(refOf(lane).poll, work),
    async run(lane, batch) {
      const startedAt = performance.now();
      const outcomes = await store.transact(async (tx) => {
        const now = store.clock.now();
        const poll = await closeIfDue(tx, await readPoll(tx, refOf(lane)), now);
        return exceptRevoked(tx, batch, (jobs) => commit(tx, poll, jobs, now));
      });
      onCommitted?.(batch.length, performance.now() - startedAt);
      return outcomes;
    },
  });
  return { add: (job) => batcher.add(laneOf(job), job), drain: () => batcher.drain() };
}
