import { setImmediate as nextTick } from 'node:timers/promises';
import { Refusal } from '../../model/refusal.ts';

export const MAX_QUEUE = 20_000;
export const MAX_BATCH = 1000;
/** The driver retries for two minutes, which is longer than anyone waits. */
export const TIME_LIMIT_MS = 10_000;

/** One outcome for each job, in order. */
export type Outcomes<Outcome> = Array<Outcome | Refusal>;

export interface Waiting<Job, Outcome> {
  job: Job;
  resolve(outcome: Outcome): void;
  reject(error: unknown): void;
  timer: NodeJS.Timeout;
}

export function queueIsFull(): Promise<never> {
  return Promise.reject(new Refusal('rate_limited', 'Too many requests are waiting. Send it again.'));
}

/** Waits until `work` ends, well or badly, or for `ms`. True if it has ended; otherwise it goes on. */
export function waitAtMost(ms: number, work: Promise<unknown>): Promise<boolean> {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, ms, false);
    const ended = (): void => {
      clearTimeout(timer);
      resolve(true);
    };
    work.then(ended, ended);
  });
}

/** Jobs whose callers wait for an outcome, for a limited time. `total` counts the jobs of several such lists. */
export class WaitingList<Job, Outcome> {
  readonly #waiting = new Set<Waiting<Job, Outcome>>();
  readonly #total: { size: number };

  constructor(total = { size: 0 }) {
    this.#total = total;
  }

  get size(): number {
    return this.#waiting.size;
  }

  add(job: Job): Promise<Outcome> {
    if (this.size >= MAX_QUEUE) return queueIsFull();
    return new Promise((resolve, reject) => {
      const timer = setTimeout(() => {
        if (this.#waiting.delete(waiting)) this.#total.size--;
        reject(new Refusal('unavailable', 'The database did not answer in time. Send it again.'));
      }, TIME_LIMIT_MS);
      const waiting = { job, resolve, reject, timer };
      this.#waiting.add(waiting);
      this.#total.size++;
    });
  }

  /** Removes the oldest jobs. */
  take(most: number): Array<Waiting<Job, Outcome>> {
    const batch = [];
    for (const waiting of this.#waiting) {
      this.#waiting.delete(waiting);
      if (batch.push(waiting) === most) break;
    }
    this.#total.size -= batch.length;
    return batch;
  }
}

/**
 * Runs a batch and answers its callers. A request can hang for good, as through mongos to a frozen shard, so this
 * resolves at the time limit in any case. By then each caller has been told.
 */
export function runBatch<Job, Outcome>(
  batch: Array<Waiting<Job, Outcome>>,
  run: (jobs: Job[]) => Promise<Outcomes<Outcome>>,
): Promise<unknown> {
  async function answer(): Promise<void> {
    try {
      const outcomes = await run(batch.map(({ job }) => job));
      batch.forEach(({ resolve, reject }, index) => {
        const outcome = outcomes[index];
        if (outcome instanceof Refusal) reject(outcome);
        else resolve(outcome as Outcome);
      });
    } catch (error) {
      for (const { reject } of batch) reject(error);
    }
    for (const { timer } of batch) clearTimeout(timer);
  }
  return batch.length === 0 ? Promise.resolve() : waitAtMost(TIME_LIMIT_MS, answer());
}

export interface BatcherOptions<Job, Outcome> {
  run(jobs: Job[]): Promise<Outcomes<Outcome>>;
  maxBatch?: number;
  /** A pause after a batch of this size, in which more jobs can gather. */
  rest?(size: number): Promise<void> | undefined;
}

/**
 * Lets callers share a read. It keeps one batch in flight, and jobs that arrive meanwhile form the next, so a lone job
 * waits for no timer, and each is answered by a read that started after it arrived.
 */
export class Batcher<Job, Outcome> {
  readonly #options: BatcherOptions<Job, Outcome>;
  readonly #waiting = new WaitingList<Job, Outcome>();
  #idle = true;

  constructor(options: BatcherOptions<Job, Outcome>) {
    this.#options = options;
  }

  get idle(): boolean {
    return this.#idle;
  }

  add(job: Job): Promise<Outcome> {
    if (this.#idle) void this.#work();
    return this.#waiting.add(job);
  }

  async #work(): Promise<void> {
    const { run, maxBatch = MAX_BATCH, rest } = this.#options;
    this.#idle = false;
    await nextTick();
    while (this.#waiting.size > 0) {
      const batch = this.#waiting.take(maxBatch);
      await runBatch(batch, run);
      await rest?.(batch.length);
    }
    this.#idle = true;
  }
}

/** A batcher for work that takes no input and gives no result. */
export function sharedRun(work: () => Promise<void>): () => Promise<void> {
  const batcher = new Batcher<void, void>({ maxBatch: MAX_QUEUE, run: (callers) => work().then(() => callers) });
  return () => batcher.add();
}
