import type { Reaction } from '../../model/index.ts';
import { AUDIENCE_PACE, type Pace } from '../runtime/pacer.ts';
import type { Audience } from './audience.ts';
import type { Group } from './group.ts';
import type { Mirror } from './mirror.ts';
import { Outlet } from './outlet.ts';

/** Hosts and displays: few, and watched by all. */
const STAFF_PACE: Pace = { ...AUDIENCE_PACE, minRestMs: 50 };
/** The head count changes while a crowd joins, which is when the process can least afford to tell them all. */
const HEAD_COUNT_PACE: Pace = { restPerWork: 50, minRestMs: 500, maxRestMs: 10_000 };

type OnSent = (to: 'staff' | 'voters', committedAt: number) => void;

/** Sends a room's state to all its sockets. Hosts and displays never wait for the voters. */
export class FanOut {
  readonly #outlets: Outlet[];
  readonly #headCounts: Outlet[];

  constructor(mirror: Mirror, audience: Audience, onSent: OnSent) {
    const outlet = (to: 'staff' | 'voters', pace: Pace): Outlet => {
      const groups = to === 'staff' ? audience.staff : audience.sections;
      return new Outlet({ mirror, groups, pace, onSent: (committedAt) => onSent(to, committedAt) });
    };
    const staff = outlet('staff', STAFF_PACE);
    this.#outlets = [staff, outlet('voters', AUDIENCE_PACE)];
    this.#headCounts = [staff, outlet('voters', HEAD_COUNT_PACE)];
  }

  /** `send` may run a little later for some groups, so it must read the state then. */
  now(send: (group: Group) => void): void {
    for (const outlet of this.#outlets) outlet.now(send);
  }

  /** A poll that opens, closes or changes is never held back. */
  poll(id: string, { toAudience }: { toAudience: boolean }): void {
    for (const outlet of this.#outlets) outlet.poll(id, toAudience);
  }

  results(id: string, committedAt?: number): void {
    for (const outlet of this.#outlets) outlet.results(id, committedAt);
  }

  presence(present: () => number): void {
    for (const outlet of this.#headCounts)
      outlet.paced('presence', ({ all }) => all.emit('presence', { present: present() }));
  }

  react(emoji: Reaction): void {
    for (const outlet of this.#outlets) outlet.react(emoji);
  }

  stop(): void {
    for (const outlet of [...this.#outlets, ...this.#headCounts]) outlet.stop();
  }
}
