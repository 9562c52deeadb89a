import { setTimeout as sleep } from 'node:timers/promises';
import type { Warnings } from './log.ts';

const RETRY_MS = 500;
const UP_TO_DATE = Number.POSITIVE_INFINITY;

export interface CatchUpOptions {
  name: string;
  log: Warnings;
  /** Work that follows versioned rows deals with what changed after `since`, and returns the version that it reached. */
  work(since: number): Promise<number> | Promise<void>;
  /** For such work: the highest version known to exist. */
  latest?(): number;
  /** The least time between two runs. */
  restMs?: number;
}

/** Background work that catches up with stored state. One run at a time; each request is followed by a run that succeeds. */
export class CatchUp {
  readonly #options: CatchUpOptions;
  #seen = UP_TO_DATE;
  #running = false;
  #stopped = false;

  constructor(options: CatchUpOptions) {
    this.#options = options;
  }

  /** Someone has seen things as they stood at this version, and needs every later change. */
  request(version = 0): void {
    this.#seen = Math.min(this.#seen, version);
    this.check();
  }

  /** For when `latest` may have risen. */
  check(): void {
    if (!this.#running) void this.#run();
  }

  stop(): void {
    this.#stopped = true;
  }

  async #run(): Promise<void> {
    const { name, log, work, latest, restMs } = this.#options;
    this.#running = true;
    while (!this.#stopped && (latest?.() ?? UP_TO_DATE) > this.#seen) {
      let reached = this.#seen;
      // A request that arrives during the work must outlast it.
      this.#seen = UP_TO_DATE;
      try {
        reached = (await work(reached)) ?? UP_TO_DATE;
        if (restMs) await sleep(restMs, undefined, { ref: false });
      } catch (err) {
        if (!this.#stopped) log.warn({ err }, `${name} failed and will be tried again`);
        await sleep(RETRY_MS, undefined, { ref: false });
      }
      this.#seen = Math.min(this.#seen, reached);
    }
    this.#running = false;
  }
}
