import type { Reaction } from 'tallyroom-client/protocol';
import type { PollDoc } from '../storage/documents.ts';
import { Pacer } from '../timing/pacer.ts';
import { pollView } from '../views/poll-view.ts';
import { seesPoll, seesResults } from '../views/visibility.ts';
import type { Audience } from './audience.ts';
import type { Mirror } from './mirror.ts';

export type ReactionCounts = Partial<Record<Reaction, number>>;

/** Hosts and displays: few, and watched by all. */
const STAFF_REST_MS = 50;
const VOTERS_REST_MS = 100;

export function addReactions(sum: ReactionCounts, counts: ReactionCounts): void {
  for (const [emoji, count] of Object.entries(counts) as Array<[Reaction, number]>)
    sum[emoji] = (sum[emoji] ?? 0) + count;
}

type OnSent = (to: 'staff' | 'voters', committedAt: number) => void;

interface Outlet {
  /** By poll, when the oldest change that has not gone out yet was committed. */
  unsent: Map<string, number | undefined>;
  pacer: Pacer;
  roles: Parameters<Audience['to']>;
  reactions: ReactionCounts;
}

/** Sends a room's state to its sockets. Paced sends read the mirror when their time comes, so the last state always goes out. */
export class FanOut {
  readonly #mirror: Mirror;
  readonly #audience: Audience;
  readonly #onSent: OnSent;
  readonly #staff: Outlet = {
    unsent: new Map(),
    pacer: new Pacer(STAFF_REST_MS),
    roles: ['host', 'display'],
    reactions: {},
  };
  readonly #voters: Outlet = { unsent: new Map(), pacer: new Pacer(VOTERS_REST_MS), roles: ['voter'], reactions: {} };

  constructor(mirror: Mirror, audience: Audience, onSent: OnSent) {
    this.#onSent = onSent;
    this.#mirror = mirror;
    this.#audience = audience;
  }

  /** A poll that opens, closes or changes is never held back. */
  poll(poll: PollDoc, { toAudience }: { toAudience: boolean }): void {
    this.#audience.to('host').emit('poll', pollView(poll, 'host'));
    if (toAudience && seesPoll(poll, 'voter'))
      this.#audience.to('display', 'voter').emit('poll', pollView(poll, 'voter'));
    this.#staff.pacer.cancel(poll._id);
    this.#voters.pacer.cancel(poll._id);
    this.#resultsToStaff(poll._id);
    this.#resultsToVoters(poll._id);
  }

  results(poll: string, committedAt?: number): void {
    for (const { unsent } of [this.#staff, this.#voters]) unsent.set(poll, unsent.get(poll) ?? committedAt);
    this.#staff.pacer.schedule(poll, () => this.#resultsToStaff(poll));
    this.#voters.pacer.schedule(poll, () => this.#resultsToVoters(poll));
  }

  removed(poll: PollDoc): void {
    const everyone = seesPoll(poll, 'voter');
    (everyone ? this.#audience.to('host', 'display', 'voter') : this.#audience.to('host')).emit('removed', {
      poll: poll._id,
    });
  }

  presence(present: () => number): void {
    for (const { pacer, roles } of [this.#staff, this.#voters]) {
      pacer.schedule('presence', () => this.#audience.to(...roles).emit('presence', { present: present() }));
    }
  }

  reactions(counts: ReactionCounts): void {
    for (const outlet of [this.#staff, this.#voters]) {
      addReactions(outlet.reactions, counts);
      outlet.pacer.schedule('reactions', () => {
        this.#audience.to(...outlet.roles).emit('reactions', outlet.reactions);
        outlet.reactions = {};
      });
    }
  }

  stop(): void {
    this.#staff.pacer.stop();
    this.#voters.pacer.stop();
  }

  #resultsToStaff(id: string): void {
    for (const role of ['host', 'display'] as const) this.#send(this.#audience.to(role), id, role);
    this.#noteSent('staff', this.#staff, id);
  }

  #resultsToVoters(id: string): void {
    const poll = this.#mirror.poll(id);
    if (poll && seesResults(poll, 'voted') !== seesResults(poll, 'voter')) {
      this.#send(this.#audience.toVoted(id), id, 'voted');
      this.#send(this.#audience.toUnvoted(id), id, 'voter');
    } else {
      this.#send(this.#audience.to('voter'), id, 'voter');
    }
    this.#noteSent('voters', this.#voters, id);
  }

  #noteSent(to: Parameters<OnSent>[0], { unsent }: Outlet, poll: string): void {
    const committedAt = unsent.get(poll);
    unsent.delete(poll);
    if (committedAt !== undefined) this.#onSent(to, committedAt);
  }

  #send(group: ReturnType<Audience['to']>, id: string, viewer: Parameters<Mirror['results']>[1]): void {
    const poll = this.#mirror.poll(id);
    const results = poll && seesPoll(poll, viewer) && this.#mirror.results(id, viewer);
    if (results) group.emit('results', results);
  }
}
