import { setImmediate as nextTurn } from 'node:timers/promises';
import { MAX_BATCH } from '../../runtime/batcher.ts';
import { waitAtMost } from '../../runtime/wait-at-most.ts';

/** From this size, a batch's own work outweighs the fixed cost of a transaction. */
export const LARGE_BATCH = 200;
/** A transaction that takes longer no longer keeps the next one waiting. */
const HELD_UP_MS = 200;

/** Each gives one outcome for each job, in order. */
export interface Transactions<Job, Outcome> {
  /** The quick way, for jobs of any polls. It gives undefined at the first obstacle, with nothing committed. */
  once(jobs: Job[]): Promise<Outcome[] | undefined>;
  /** For one poll's batch. It keeps trying. */
  surely(batch: Job[]): Promise<Outcome[]>;
}

interface Sharer<Job, Outcome> {
  batch: Job[];
  resolve(outcomes: Promise<Outcome[]>): void;
}

/**
 * A transaction costs much the same for one vote as for dozens, so many quiet polls would swamp the database.
 * Small batches that arrive during one transaction therefore share the next. A lone one waits for nothing.
 */
export class SharedCommit<Job, Outcome> {
  readonly #transactions: Transactions<Job, Outcome>;
  readonly #waiting: Array<Sharer<Job, Outcome>> = [];
  #running = false;

  constructor(transactions: Transactions<Job, Outcome>) {
    this.#transactions = transactions;
  }

  commit(batch: Job[]): Promise<Outcome[]> {
    return new Promise((resolve) => {
      if (batch.length >= LARGE_BATCH) return void this.#share([{ batch, resolve }]);
      this.#waiting.push({ batch, resolve });
      if (!this.#running) void this.#run();
    });
  }

  async #run(): Promise<void> {
    this.#running = true;
    while (this.#waiting.length > 0) {
      await waitAtMost(HELD_UP_MS, this.#share(this.#take()));
      // Lets the polls that were just written bring their next batches.
      if (this.#waiting.length > 0) await nextTurn();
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

  /** If they cannot go together, each batch goes alone, so that a locked or broken poll holds up no other. */
  #share(sharers: Array<Sharer<Job, Outcome>>): Promise<unknown> {
    const { once, surely } = this.#transactions;
    const shared = once(sharers.flatMap(({ batch }) => batch));
    for (const { batch, resolve } of sharers) {
      resolve(shared.then((outcomes) => outcomes?.splice(0, batch.length) ?? surely(batch)));
    }
    return shared;
  }
}
