import { Chore, type ChoreOptions } from './chore.ts';

export interface FollowerOptions extends Omit<ChoreOptions, 'work'> {
  /** The highest version known to exist. */
  latest(): number;
  /** Deals with what changed after `since`, and returns the version that it reached. */
  catchUp(since: number): Promise<number>;
}

/** Keeps up with rows that carry the version at which they last changed. */
export class Follower {
  readonly #latest: () => number;
  readonly #chore: Chore;
  #seen = Number.POSITIVE_INFINITY;

  constructor({ latest, catchUp, ...chore }: FollowerOptions) {
    this.#latest = latest;
    this.#chore = new Chore({
      ...chore,
      work: async () => {
        let reached = this.#seen;
        if (latest() <= reached) return;
        // A call to `from` during the read must outlast it.
        this.#seen = Number.POSITIVE_INFINITY;
        try {
          reached = await catchUp(reached);
        } finally {
          this.from(reached);
        }
      },
    });
  }

  /** Someone has seen things as they stood at this version, and needs every later change. */
  from(version: number): void {
    this.#seen = Math.min(this.#seen, version);
    this.poke();
  }

  poke(): void {
    if (this.#latest() > this.#seen) this.#chore.request();
  }

  stop(): void {
    this.#chore.stop();
  }
}
