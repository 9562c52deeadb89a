import type { PollDoc } from '../../../model/documents.ts';
import { Refusal } from '../../../model/refusal.ts';
import { scanDeadlines } from '../../storage/polls.ts';
import { changePoll, type Services } from '../services.ts';
import { closeIfDue } from './closing.ts';

const RETRY_MS = 500;

type Timed = Pick<PollDoc, '_id' | 'room' | 'deadline'>;

/** Closes polls at their stored deadlines. Every process keeps every countdown, so any one of them is enough. */
export class Countdowns {
  readonly #services: Services;
  readonly #timers = new Map<string, { deadline: number; timer: NodeJS.Timeout }>();
  #stopped = false;

  constructor(services: Services) {
    this.#services = services;
  }

  async load(): Promise<void> {
    for await (const poll of scanDeadlines(this.#services.store)) this.notice(poll);
  }

  /** News may come out of order, so the earliest deadline is kept. A timer that fires too soon finds the true one. */
  notice({ _id, room, deadline }: Timed): void {
    const held = this.#timers.get(_id);
    if (this.#stopped || deadline === null || (held && held.deadline <= deadline)) return;
    clearTimeout(held?.timer);
    const timer = setTimeout(() => this.#expire(_id, room), Math.max(0, deadline - this.#services.store.clock.now()));
    this.#timers.set(_id, { deadline, timer });
  }

  stop(): void {
    this.#stopped = true;
    for (const { timer } of this.#timers.values()) clearTimeout(timer);
  }

  async #expire(_id: string, room: string): Promise<void> {
    const { clock } = this.#services.store;
    this.#timers.delete(_id);
    try {
      this.notice(
        await changePoll(this.#services, { room, poll: _id }, (tx, poll) => closeIfDue(tx, poll, clock.now())),
      );
    } catch (err) {
      if (err instanceof Refusal && err.code === 'not_found') return;
      this.#services.log.warn({ err, poll: _id }, 'closing a poll at its deadline failed and will be tried again');
      this.notice({ _id, room, deadline: clock.now() + RETRY_MS });
    }
  }
}
