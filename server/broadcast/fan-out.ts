import type { Reaction } from 'tallyroom-client/protocol';
import type { Audience } from './audience.ts';
import type { Group } from './group.ts';
import type { Mirror } from './mirror.ts';
import { Outlet } from './outlet.ts';

/** Hosts and displays: few, and watched by all. */
const STAFF_REST_MS = 50;
const VOTERS_REST_MS = 100;

type OnSent = (to: 'staff' | 'voters', committedAt: number) => void;

/** Sends a room's state to all its sockets. Hosts and displays never wait for the voters. */
export class FanOut {
  readonly #outlets: Outlet[];

  constructor(mirror: Mirror, audience: Audience, onSent: OnSent) {
    this.#outlets = [
      new Outlet({
        mirror,
        groups: () => audience.staff,
        minRestMs: STAFF_REST_MS,
        onSent: (at) => onSent('staff', at),
      }),
      new Outlet({
        mirror,
        groups: () => audience.sections,
        minRestMs: VOTERS_REST_MS,
        onSent: (at) => onSent('voters', at),
      }),
    ];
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
    for (const outlet of this.#outlets)
      outlet.paced('presence', ({ all }) => all.emit('presence', { present: present() }));
  }

  react(emoji: Reaction): void {
    for (const outlet of this.#outlets) outlet.react(emoji);
  }

  stop(): void {
    for (const outlet of this.#outlets) outlet.stop();
  }
}
