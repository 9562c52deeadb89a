import { setTimeout as sleep } from 'node:timers/promises';
import type { Log } from './log.ts';

const RETRY_MS = 500;

export interface ChoreOptions {
  name: string;
  log: Log;
  work(): Promise<void>;
  /** The least time between two runs. */
  restMs?: number;
}

/** Background work that catches up with some state. One run at a time; each request is followed by a run that succeeds. */
export class Chore {
  readonly #options: ChoreOptions;
  #wanted = false;
  #running = false;
  #stopped = false;

  constructor(options: ChoreOptions) {
    this.#options = options;
  }

  request(): void {
    this.#wanted = true;
    if (!this.#running) void this.#run();
  }

  stop(): void {
    this.#stopped = true;
  }

  async #run(): Promise<void> {
    const { name, log, work, restMs } = this.#options;
    this.#running = true;
    while (this.#wanted && !this.#stopped) {
      this.#wanted = false;
      try {
        await work();
        if (restMs) await sleep(restMs, undefined, { ref: false });
      } catch (err) {
        if (this.#stopped) break;
        log.warn({ err }, `${name} failed and will be tried again`);
        this.#wanted = true;
        await sleep(RETRY_MS, undefined, { ref: false });
      }
    }
    this.#running = false;
  }
}
