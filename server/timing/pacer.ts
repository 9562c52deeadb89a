const REST_PER_WORK = 3;
const MAX_REST_MS = 1200;
/** The longest that work keeps the event loop from votes and their acknowledgements. */
const STEP_MS = 2;

/** Resting three times as long as the work took keeps it within a quarter of a core. */
export function restAfter(workMs: number, minRestMs: number): number {
  return Math.max(minRestMs, Math.min(MAX_REST_MS, workMs * REST_PER_WORK));
}

/** Work that has not started yet. It yields wherever it may be interrupted. */
export type Steps = Generator<void, void, void>;

/**
 * Runs work at once when rested, and otherwise after a rest that grows with what the work costs.
 * Long work is spread over turns of the event loop. Idle, it holds no timer.
 */
export class Pacer {
  readonly #minRestMs: number;
  readonly #due = new Map<string, () => Steps>();
  readonly #urgent: Steps[] = [];
  readonly #started: Steps[] = [];
  #workMs = 0;
  #nextStep: NodeJS.Immediate | undefined;
  #rest: NodeJS.Timeout | undefined;

  constructor(minRestMs: number) {
    this.#minRestMs = minRestMs;
  }

  /** Of the work asked for under one key, only the latest runs, and it always does. */
  schedule(key: string, work: () => Steps): void {
    this.#due.set(key, work);
    if (!this.#rest && !this.#nextStep) this.#startDue();
  }

  /** Goes ahead of scheduled work, and waits for no rest. */
  hurry(work: Steps): void {
    this.#urgent.push(work);
    if (!this.#nextStep) this.#step();
  }

  cancel(key: string): void {
    this.#due.delete(key);
  }

  stop(): void {
    this.#due.clear();
    this.#urgent.length = 0;
    this.#started.length = 0;
    clearImmediate(this.#nextStep);
    clearTimeout(this.#rest);
    this.#nextStep = undefined;
    this.#rest = undefined;
  }

  #startDue(): void {
    this.#rest = undefined;
    if (this.#due.size === 0) return;
    for (const work of this.#due.values()) this.#started.push(work());
    this.#due.clear();
    if (!this.#nextStep) this.#step();
  }

  #step(): void {
    const startedAt = performance.now();
    let queue = this.#nextQueue();
    for (; queue && performance.now() - startedAt < STEP_MS; queue = this.#nextQueue()) {
      if (queue[0]?.next().done) queue.shift();
    }
    this.#workMs += performance.now() - startedAt;
    this.#nextStep = queue && setImmediate(() => this.#step());
    if (queue) return;
    // Urgent work does not start a rest afresh, or enough of it would starve what is due.
    this.#rest ??= setTimeout(() => this.#startDue(), restAfter(this.#workMs, this.#minRestMs));
    this.#workMs = 0;
  }

  #nextQueue(): Steps[] | undefined {
    if (this.#urgent.length > 0) return this.#urgent;
    return this.#started.length > 0 ? this.#started : undefined;
  }
}
