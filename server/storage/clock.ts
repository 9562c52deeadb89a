import type { Db } from 'mongodb';

/** How fast a reading loses its worth, in milliseconds of doubt for each millisecond of age. */
const DRIFT = 0.001;

/** The database's clock, which all processes share whatever their own say. */
export class DatabaseClock {
  readonly #db: Db;
  #offset = 0;
  #best = { takenAt: 0, doubtMs: Number.POSITIVE_INFINITY };

  constructor(db: Db) {
    this.#db = db;
  }

  now(): number {
    return Math.round(performance.now() + this.#offset);
  }

  /** Asks the primary for the time. Rejects when there is none. */
  async sync(): Promise<void> {
    const sentAt = performance.now();
    const { localTime } = await this.#db.command({ hello: 1 });
    const takenAt = performance.now();
    const doubtMs = (takenAt - sentAt) / 2;
    const offset = (localTime as Date).getTime() - (sentAt + doubtMs);
    const heldDoubtMs = this.#best.doubtMs + (takenAt - this.#best.takenAt) * DRIFT;
    // A slow reply is a vague reading. It counts only if it proves the held one wrong, as after a laptop's sleep.
    if (doubtMs > heldDoubtMs && Math.abs(offset - this.#offset) <= doubtMs + heldDoubtMs) return;
    this.#offset = offset;
    this.#best = { takenAt, doubtMs };
  }
}
