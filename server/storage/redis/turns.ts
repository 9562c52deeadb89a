import { waitAtMost } from '../../runtime/wait-at-most.ts';
import type { PassOn, TurnQueue } from './turn-queue.ts';

/** Past this, a writer goes ahead although one in its own process is still busy, so that a hung one blocks no other. */
const LOCAL_PATIENCE_MS = 5000;

/**
 * Writers of one poll would collide and starve each other, so they take first-come turns.
 * Turns are for speed only: transactions keep the tally exact without them.
 */
export class Turns {
  readonly #amongProcesses: TurnQueue | undefined;
  readonly #lastInLine = new Map<string, Promise<unknown>>();

  constructor(amongProcesses?: TurnQueue) {
    this.#amongProcesses = amongProcesses;
  }

  take<Result>(poll: string, work: () => Promise<Result>): Promise<Result> {
    const turn = this.#wait(poll, this.#lastInLine.get(poll));
    const result = turn.then(() => work());
    const leave = async (): Promise<void> => {
      await (await turn)?.();
      if (this.#lastInLine.get(poll) === done) this.#lastInLine.delete(poll);
    };
    const done = result.then(leave, leave);
    this.#lastInLine.set(poll, done);
    return result;
  }

  async #wait(poll: string, ahead: Promise<unknown> | undefined): Promise<PassOn | undefined> {
    if (ahead) await waitAtMost(LOCAL_PATIENCE_MS, ahead);
    return this.#amongProcesses?.wait(poll);
  }
}
