import { setImmediate as nextTurn } from 'node:timers/promises';
import { Refusal } from '../../model/refusal.ts';

export interface BatcherOptions<Job, Outcome> {
  /** Gives one outcome for each job, in order. */
  run(key: string, jobs: Job[]): Promise<Array<Outcome | Refusal>>;
  /** Wraps each batch, which is formed only once `work` starts. */
  inTurn?(key: string, work: () => Promise<void>): Promise<void>;
  maxBatch?: number;
  maxQueue?: number;
}

interface Waiting<Job, Outcome> {
  job: Job;
  resolve(outcome: Outcome): void;
  reject(error: unknown): void;
  timer: NodeJS.Timeout;
}

interface Lane<Job, Outcome> {
  queue: Set<Waiting<Job, Outcome>>;
  done: Promise<void>;
}

export const MAX_QUEUE = 20_000;
/** Over all keys. More than one key may take, so that a swamped one leaves room for the rest. */
export const MAX_QUEUED_IN_ALL = 50_000;
export const MAX_BATCH = 1000;
export const PATIENCE_MS = 10_000;

const tooSlow = (): Refusal => new Refusal('unavailable', 'The database did not answer in time. Send it again.');

/**
 * Keeps one batch in flight for each key. Jobs that arrive meanwhile form the next one,
 * so a lone job waits for no timer and a crowd shares the cost.
 */
export class Batcher<Job, Outcome> {
  readonly #options: BatcherOptions<Job, Outcome>;
  readonly #lanes = new Map<string, Lane<Job, Outcome>>();
  #queued = 0;

  constructor(options: BatcherOptions<Job, Outcome>) {
    this.#options = options;
  }

  get idle(): boolean {
    return this.#lanes.size === 0;
  }

  add(key: string, job: Job): Promise<Outcome> {
    const { queue } = this.#lanes.get(key) ?? this.#openLane(key);
    if (queue.size >= (this.#options.maxQueue ?? MAX_QUEUE) || this.#queued >= MAX_QUEUED_IN_ALL) {
      return Promise.reject(new Refusal('rate_limited', 'Too many requests are waiting. Send it again.'));
    }
    return new Promise((resolve, reject) => {
      // The driver retries for two minutes, which is longer than anyone waits.
      const timer = setTimeout(() => {
        if (queue.delete(waiting)) this.#queued--;
        reject(tooSlow());
      }, PATIENCE_MS);
      const waiting = { job, resolve, reject, timer };
      queue.add(waiting);
      this.#queued++;
    });
  }

  /** Resolves once the jobs in hand are done. */
  async drain(): Promise<void> {
    await Promise.all([...this.#lanes.values()].map((lane) => lane.done));
  }

  #openLane(key: string): Lane<Job, Outcome> {
    const queue = new Set<Waiting<Job, Outcome>>();
    const lane = { queue, done: this.#work(key, queue) };
    this.#lanes.set(key, lane);
    return lane;
  }

  async #work(key: string, queue: Set<Waiting<Job, Outcome>>): Promise<void> {
    const runNext = (): Promise<void> => this.#runBatch(key, this.#take(queue));
    await nextTurn();
    while (queue.size > 0) await (this.#options.inTurn?.(key, runNext) ?? runNext());
    this.#lanes.delete(key);
  }

  #take(queue: Set<Waiting<Job, Outcome>>): Array<Waiting<Job, Outcome>> {
    const batch = [];
    for (const waiting of queue) {
      queue.delete(waiting);
      if (batch.push(waiting) === (this.#options.maxBatch ?? MAX_BATCH)) break;
    }
    this.#queued -= batch.length;
    return batch;
  }

  async #runBatch(key: string, batch: Array<Waiting<Job, Outcome>>): Promise<void> {
    if (batch.length === 0) return;
    let patience: NodeJS.Timeout | undefined;
    // A request can hang for good, as through mongos to a frozen shard. The batches behind it must not.
    const givenUp = new Promise<never>((_, reject) => {
      patience = setTimeout(() => reject(tooSlow()), PATIENCE_MS);
    });
    try {
      const jobs = batch.map((waiting) => waiting.job);
      const outcomes = await Promise.race([this.#options.run(key, jobs), givenUp]);
      batch.forEach((waiting, index) => {
        const outcome = outcomes[index];
        if (outcome instanceof Refusal) waiting.reject(outcome);
        else waiting.resolve(outcome as Outcome);
      });
    } catch (error) {
      for (const waiting of batch) waiting.reject(error);
    } finally {
      clearTimeout(patience);
      for (const waiting of batch) clearTimeout(waiting.timer);
    }
  }
}
