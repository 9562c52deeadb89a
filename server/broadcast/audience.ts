import type { Server, Socket } from 'socket.io';
import type { Ballot, ClientEvents, ServerEvents } from 'tallyroom-client/protocol';
import type { Member } from '../access/identify.ts';
import type { Viewer } from '../views/visibility.ts';

export type RoomServer = Server<ClientEvents, ServerEvents>;
export type RoomSocket = Socket<ClientEvents, ServerEvents>;
type Emitter = RoomServer['local'];

/** One voter's sockets in this process. */
interface Seat {
  sockets: Set<RoomSocket>;
  /** By poll and item, and only for polls whose results depend on having voted. */
  ballots?: Map<string, Map<string | undefined, Ballot>>;
}

/** One room's sockets in this process, in Socket.IO rooms by what they may see. */
export class Audience {
  readonly members = new Map<RoomSocket, Member>();
  readonly #seats = new Map<string, Seat>();
  readonly #io: RoomServer;
  readonly #code: string;

  constructor(io: RoomServer, code: string) {
    this.#io = io;
    this.#code = code;
  }

  get headCount(): number {
    return this.#seats.size;
  }

  get voters(): string[] {
    return [...this.#seats.keys()];
  }

  add(socket: RoomSocket, member: Member): void {
    this.members.set(socket, member);
    void socket.join(this.#group(member.role));
    if (member.role !== 'voter') return;
    const seat = this.#seats.get(member.voter) ?? { sockets: new Set() };
    this.#seats.set(member.voter, seat);
    seat.sockets.add(socket);
    for (const poll of seat.ballots?.keys() ?? []) this.#regroup(seat, poll);
  }

  remove(socket: RoomSocket): void {
    const voter = this.voterAt(socket);
    this.members.delete(socket);
    if (voter === undefined) return;
    const sockets = this.#seats.get(voter)?.sockets;
    sockets?.delete(socket);
    if (sockets?.size === 0) this.#seats.delete(voter);
  }

  voterAt(socket: RoomSocket): string | undefined {
    const member = this.members.get(socket);
    return member?.role === 'voter' ? member.voter : undefined;
  }

  socketsOf(voter: string): Iterable<RoomSocket> {
    return this.#seats.get(voter)?.sockets ?? [];
  }

  viewerAt(socket: RoomSocket, poll: string): Viewer {
    if (socket.rooms.has(this.#votedGroup(poll))) return 'voted';
    return this.members.get(socket)?.role ?? 'voter';
  }

  /** Moves a voter into or out of a poll's `voted` group. Returns whether they moved. */
  noteBallot(voter: string, ballot: Ballot): boolean {
    const seat = this.#seats.get(voter);
    if (!seat) return false;
    seat.ballots ??= new Map();
    const inPoll = seat.ballots.get(ballot.poll) ?? new Map<string | undefined, Ballot>();
    seat.ballots.set(ballot.poll, inPoll);
    if (ballot.seq > (inPoll.get(ballot.item)?.seq ?? 0)) inPoll.set(ballot.item, ballot);
    return this.#regroup(seat, ballot.poll);
  }

  // Every process hears the same news and tells its own sockets, so all of these are local.

  to(...roles: Array<Member['role']>): Emitter {
    return this.#io.local.to(roles.map((role) => this.#group(role)));
  }

  toVoted(poll: string): Emitter {
    return this.#io.local.to(this.#votedGroup(poll));
  }

  toUnvoted(poll: string): Emitter {
    return this.to('voter').except(this.#votedGroup(poll));
  }

  #regroup(seat: Seat, poll: string): boolean {
    const group = this.#votedGroup(poll);
    const voted = [...(seat.ballots?.get(poll)?.values() ?? [])].some((ballot) => ballot.answer !== null);
    const misplaced = [...seat.sockets].filter((socket) => socket.rooms.has(group) !== voted);
    for (const socket of misplaced) void (voted ? socket.join(group) : socket.leave(group));
    return misplaced.length > 0;
  }

  #group(role: Member['role']): string {
    return `${this.#code}/${role}`;
  }

  #votedGroup(poll: string): string {
    return `${this.#code}/voted/${poll}`;
  }
}
