import type { Credential, Reaction } from '../../model/index.ts';
import type { StoredBallot } from '../../model/views/ballot-view.ts';
import type { Bus } from '../storage/redis/bus.ts';
import { Relay } from '../storage/redis/relay.ts';
import type { RoomSocket } from './group.ts';
import { type Admission, Entrance } from './joins.ts';
import { LiveRoom, type LiveRoomOptions } from './live-room.ts';
import type { RoomNews } from './news.ts';
import { Presence } from './presence.ts';

const SWEEP_MS = 5000;
const REMEMBERED_DELETIONS = 1000;

interface Venue {
  room: LiveRoom;
  entrance: Entrance;
}

export interface Ticket extends Venue {
  admission: Admission;
}

/** The rooms that have sockets in this process. A room without any costs nothing. */
export class Hub {
  readonly #options: LiveRoomOptions;
  readonly #venues = new Map<string, Venue>();
  readonly #deletedPolls: string[] = [];
  readonly #presence: Presence;
  readonly #ballots: Relay<[room: string, voter: string, ballot: StoredBallot]>;
  readonly #reactions: Relay<[room: string, emoji: Reaction]>;
  readonly #sweeper = setInterval(() => this.#sweep(), SWEEP_MS);

  constructor(bus: Bus, options: Omit<LiveRoomOptions, 'isDeleted'>) {
    this.#options = { ...options, isDeleted: (poll) => this.#deletedPolls.includes(poll) };
    this.#presence = new Presence(bus.channel('presence'), (code) => {
      this.#room(code)?.fanOut.presence(() => this.#presence.total(code));
    });
    this.#ballots = new Relay(bus.channel('ballots'), (message) => this.#hearBallot(...message));
    this.#reactions = new Relay(bus.channel('reactions'), (message) => this.#hearReaction(...message));
  }

  get size(): number {
    return this.#venues.size;
  }

  /** Checks a credential and reads what its socket will need. The room hears news from before the read starts. */
  async admit(code: string, credential: Credential): Promise<Ticket> {
    let venue = this.#venues.get(code);
    if (!venue || venue.room.ended) {
      const room = new LiveRoom(code, this.#options);
      venue = { room, entrance: new Entrance(room) };
      this.#venues.set(code, venue);
    }
    try {
      return { ...venue, admission: await venue.entrance.admit(credential) };
    } finally {
      // A wrong code leaves nothing behind.
      if (this.#room(code)?.ended) this.#venues.delete(code);
    }
  }

  /** Sends a socket its snapshot, and from then on the room's events. Returns false if its ticket has lapsed. */
  seat(socket: RoomSocket, { room, entrance, admission }: Ticket): boolean {
    const snapshot = entrance.seat(socket, admission, this.#options.publicUrl());
    if (!snapshot) return false;
    this.#presence.set(room.code, room.audience.headCount);
    socket.emit('snapshot', { ...snapshot, present: this.#presence.total(room.code) });
    return true;
  }

  unseat(socket: RoomSocket, room: LiveRoom): void {
    room.audience.remove(socket);
    room.own.forgetSocket(socket);
    this.#presence.set(room.code, room.audience.headCount);
  }

  /** Tells a voter's other sockets, in every process, of a stored ballot. */
  shareBallot(code: string, voter: string, ballot: StoredBallot, origin: RoomSocket): void {
    this.#hearBallot(code, voter, ballot, origin);
    this.#ballots.send([code, voter, ballot]);
  }

  react(code: string, emoji: Reaction): void {
    this.#hearReaction(code, emoji);
    this.#reactions.send([code, emoji]);
  }

  hear(news: RoomNews): void {
    if (news.of === 'room') {
      if (news.doc) this.#room(news.id)?.putRoom(news.doc);
      else this.#room(news.id)?.end();
    } else if (news.state) {
      this.#room(news.state.poll.room)?.putPoll(news.state, news.committedAt);
    } else {
      if (this.#deletedPolls.push(news.id) > REMEMBERED_DELETIONS) this.#deletedPolls.shift();
      for (const { room } of this.#venues.values()) room.removePoll(news.id);
    }
  }

  reload(): void {
    for (const { room } of this.#venues.values()) room.reload();
  }

  stop(): void {
    clearInterval(this.#sweeper);
    for (const part of [this.#presence, this.#ballots, this.#reactions]) part.stop();
    for (const { room } of this.#venues.values()) room.stop();
    this.#venues.clear();
  }

  #room(code: string): LiveRoom | undefined {
    return this.#venues.get(code)?.room;
  }

  #hearBallot(code: string, voter: string, ballot: StoredBallot, origin?: RoomSocket): void {
    const venue = this.#venues.get(code);
    venue?.entrance.overhear(voter, ballot);
    venue?.room.own.share(voter, ballot, origin);
  }

  #hearReaction(code: string, emoji: Reaction): void {
    this.#room(code)?.fanOut.react(emoji);
  }

  #sweep(): void {
    for (const [code, { room, entrance }] of this.#venues) {
      if (room.audience.members.size > 0 || !entrance.idle) continue;
      room.stop();
      this.#venues.delete(code);
    }
  }
}
