import type { StoredBallot } from '../../model/views/ballot-view.ts';
import { isOwn, type Viewer } from '../../model/views/visibility.ts';
import type { Member, Voter } from '../access/principal.ts';
import { Group, type RoomServer, type RoomSocket } from './group.ts';

/** A send to one section takes about two milliseconds. */
const SECTION_SIZE = 100;
const REMEMBERED_POLLS = 10;

/** One voter's sockets in this process. */
interface Seat {
  section: Group;
  sockets: RoomSocket[];
  /** The last few polls in which they sent a vote, or are known to have a ballot. */
  votedIn?: string[];
  /** By poll and item, and only for polls whose results depend on having voted. */
  ballots?: Map<string, Map<string | undefined, StoredBallot>>;
}

/** One room's sockets in this process, grouped by what they may see. */
export class Audience {
  readonly members = new Map<RoomSocket, Member>();
  readonly staff: [hosts: Group, displays: Group];
  /** The voters, in groups small enough that other work can pass between sends. */
  readonly sections: Group[] = [];
  readonly #seats = new Map<string, Seat>();
  readonly #io: RoomServer;
  readonly #code: string;

  constructor(io: RoomServer, code: string) {
    this.#io = io;
    this.#code = code;
    this.staff = [new Group(io, 'host', `${code}/hosts`), new Group(io, 'display', `${code}/displays`)];
  }

  get hosts(): Group {
    return this.staff[0];
  }

  get headCount(): number {
    return this.#seats.size;
  }

  get voters(): string[] {
    return [...this.#seats.keys()];
  }

  add(socket: RoomSocket, member: Member): void {
    this.members.set(socket, member);
    if (member.role !== 'voter') {
      this.staff.find((group) => group.role === member.role)?.add(socket);
      return;
    }
    const seat = this.#seats.get(member.voter) ?? { section: this.#sectionWithSpace(), sockets: [] };
    this.#seats.set(member.voter, seat);
    seat.sockets = seat.sockets.concat(socket);
    seat.section.add(socket);
    for (const poll of seat.ballots?.keys() ?? []) this.#regroup(seat, poll);
  }

  remove(socket: RoomSocket): void {
    const voter = this.voterAt(socket)?.voter ?? '';
    const seat = this.#seats.get(voter);
    this.members.delete(socket);
    for (const group of seat ? [seat.section] : this.staff) group.sockets.delete(socket);
    if (!seat) return;
    seat.sockets = seat.sockets.filter((other) => other !== socket);
    if (seat.sockets.length === 0) this.#seats.delete(voter);
  }

  voterAt(socket: RoomSocket): Voter | undefined {
    const member = this.members.get(socket);
    return member?.role === 'voter' ? member : undefined;
  }

  socketsOf(voter: string): readonly RoomSocket[] {
    return this.#seats.get(voter)?.sockets ?? [];
  }

  viewerAt(socket: RoomSocket, poll: string): Viewer {
    const member = this.members.get(socket);
    const seat = member?.role === 'voter' ? this.#seats.get(member.voter) : undefined;
    return seat?.ballots && seat.section.hasVoted(socket, poll) ? 'voted' : (member?.role ?? 'voter');
  }

  /** Returns whether this is the first that is known here of the voter in that poll. */
  noteVote(voter: string, poll: string): boolean {
    const seat = this.#seats.get(voter);
    if (!seat || seat.votedIn?.includes(poll)) return false;
    seat.votedIn = (seat.votedIn ?? []).concat(poll).slice(-REMEMBERED_POLLS);
    return true;
  }

  /** Moves a voter into or out of those who have voted in a poll. Returns the sockets that moved. */
  noteBallot(voter: string, ballot: StoredBallot): RoomSocket[] {
    const seat = this.#seats.get(voter);
    if (!seat) return [];
    seat.ballots ??= new Map();
    const inPoll = seat.ballots.get(ballot.poll) ?? new Map<string | undefined, StoredBallot>();
    seat.ballots.set(ballot.poll, inPoll);
    if (ballot.seq > (inPoll.get(ballot.item)?.seq ?? 0)) inPoll.set(ballot.item, ballot);
    return this.#regroup(seat, ballot.poll);
  }

  #regroup({ section, sockets, ballots }: Seat, poll: string): RoomSocket[] {
    const answered = [...(ballots?.get(poll)?.values() ?? [])].filter((ballot) => ballot.answer !== null);
    const voted = (socket: RoomSocket): boolean => answered.some((ballot) => isOwn(ballot, this.voterAt(socket) ?? {}));
    const misplaced = sockets.filter((socket) => section.hasVoted(socket, poll) !== voted(socket));
    for (const socket of misplaced) section.setVoted(socket, poll, voted(socket));
    return misplaced;
  }

  #sectionWithSpace(): Group {
    const found = this.sections.findLast((section) => section.sockets.size < SECTION_SIZE);
    if (found) return found;
    const section = new Group(this.#io, 'voter', `${this.#code}/voters/${this.sections.length}`);
    this.sections.push(section);
    return section;
  }
}
