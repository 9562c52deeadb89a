import { HUNG_MS, waitAtMost } from './batcher.ts';

/** Enough for rooms that load together to share their queries, and well below the driver's 100 connections. */
export const MAX_READING = 32;
/** On top of those, so that a host or a display does not wait for a crowd's slow reads to end. */
export const SPARE_FOR_STAFF = 8;

/** For whom a read is. The staff are hosts and displays. */
export type ReadFor = 'staff' | 'voters';

/**
 * Bounds the reading that one process does for its sockets, over all rooms. A read starts when another has ended, so
 * a crowd gets in at the database's pace, and leaves it time for votes, which never wait here.
 */
export class ReadQueue {
  readonly #waiting: Record<ReadFor, Set<() => void>> = { staff: new Set(), voters: new Set() };
  #reading = 0;

  get waiting(): number {
    return this.#waiting.staff.size + this.#waiting.voters.size;
  }

  /** First come, first served, with the staff ahead. `read` must not itself wait for a turn. */
  async inTurn<Result>(readFor: ReadFor, read: () => Promise<Result>): Promise<Result> {
    await new Promise<void>((start) => {
      this.#waiting[readFor].add(start);
      this.#startNext();
    });
    const result = (async () => read())();
    void waitAtMost(HUNG_MS, result).then(() => {
      this.#reading--;
      this.#startNext();
    });
    return result;
  }

  #startNext(): void {
    this.#start(this.#waiting.staff, MAX_READING + SPARE_FOR_STAFF);
    this.#start(this.#waiting.voters, MAX_READING);
  }

  #start(waiting: Set<() => void>, limit: number): void {
    for (const start of waiting) {
      if (this.#reading >= limit) return;
      this.#reading++;
      waiting.delete(start);
      start();
    }
  }
}
