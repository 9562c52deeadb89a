import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Refusal } from '../refusal.ts';
import { MAX_BATCH } from '../timing/batcher.ts';
import { waitAtMost } from '../timing/wait-at-most.ts';

/** From this size, a batch's own work outweighs the fixed cost of a transaction. */
export const LARGE_BATCH = 200;
/** A transaction that takes longer no longer keeps the next one waiting. */
const HELD_UP_MS = 200;

/** Commits jobs in one transaction. They may be of several polls, and may be committed already. */
type Transact<Job, Outcome> = (jobs: Job[], limit?: { attempts: number }) => Promise<Array<Outcome | Refusal>>;

interface Sharer<Job, Outcome> {
  batch: Job[];
  resolve(outcomes: Array<Outcome | Refusal> | Promise<Array<Outcome | Refusal>>): void;
}

/**
 * A transaction costs much the same for one vote as for dozens, so many quiet polls would swamp the database.
 * Small batches that arrive during one transaction therefore share the next. A lone one waits for nothing.
 */
export class SharedCommit<Job, Outcome> {
  readonly #transact: Transact<Job, Outcome>;
  readonly #waiting: Array<Sharer<Job, Outcome>> = [];
  #running = false;

  constructor(transact: Transact<Job, Outcome>) {
    this.#transact = transact;
  }

  commit(batch: Job[]): Promise<Array<Outcome | Refusal>> {
    if (batch.length >= LARGE_BATCH) return this.#transact(batch);
    return new Promise((resolve) => {
      this.#waiting.push({ batch, resolve });
      if (!this.#running) void this.#run();
    });
  }

  async #run(): Promise<void> {
    this.#running = true;
    while (this.#waiting.length > 0) {
      await waitAtMost(HELD_UP_MS, this.#together(this.#take()));
      // A busy poll has its next batch ready by then.
      await nextTurn();
    }
    this.#running = false;
  }

  #take(): Array<Sharer<Job, Outcome>> {
    let jobs = 0;
    const overflow = this.#waiting.findIndex(({ batch }) => {
      jobs += batch.length;
      return jobs > MAX_BATCH;
    });
    return this.#waiting.splice(0, overflow < 0 ? this.#waiting.length : overflow);
  }

  /** It gets one attempt. After that each batch goes alone, so that a locked or broken poll holds up no other. */
  async #together(sharers: Array<Sharer<Job, Outcome>>): Promise<void> {
    const jobs = sharers.flatMap(({ batch }) => batch);
    try {
      const outcomes = await this.#transact(jobs, { attempts: 1 });
      for (const { batch, resolve } of sharers) resolve(outcomes.splice(0, batch.length));
    } catch {
      for (const { batch, resolve } of sharers) resolve(this.#transact(batch));
    }
  }
}
