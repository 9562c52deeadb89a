const REST_PER_WORK = 3;
const MAX_REST_MS = 1200;

/** Resting three times as long as the work took keeps it within a quarter of a core. */
export function restAfter(startedAt: number, minRestMs: number): number {
  return Math.max(minRestMs, Math.min(MAX_REST_MS, (performance.now() - startedAt) * REST_PER_WORK));
}

/**
 * Runs work at once when rested, and otherwise after a rest that grows with what the work costs.
 * Of the work asked for under one key, only the latest runs, and it always does. Idle, it holds no timer.
 */
export class Pacer {
  readonly #minRestMs: number;
  readonly #due = new Map<string, () => void>();
  #rest: NodeJS.Timeout | undefined;

  constructor(minRestMs: number) {
    this.#minRestMs = minRestMs;
  }

  schedule(key: string, work: () => void): void {
    this.#due.set(key, work);
    if (!this.#rest) this.#run();
  }

  cancel(key: string): void {
    this.#due.delete(key);
  }

  stop(): void {
    this.#due.clear();
    clearTimeout(this.#rest);
    this.#rest = undefined;
  }

  #run(): void {
    this.#rest = undefined;
    if (this.#due.size === 0) return;
    const due = [...this.#due.values()];
    this.#due.clear();
    const started = performance.now();
    for (const work of due) work();
    this.#rest = setTimeout(() => this.#run(), restAfter(started, this.#minRestMs));
  }
}
