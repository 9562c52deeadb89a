import { setTimeout as sleep } from 'node:timers/promises';
import type { Credential, Snapshot } from '../../model/index.ts';
import { notFound, Refusal } from '../../model/refusal.ts';
import type { StoredBallot } from '../../model/views/ballot-view.ts';
import { pollView } from '../../model/views/poll-view.ts';
import { roomViewFor } from '../../model/views/room-view.ts';
import { isOwn } from '../../model/views/visibility.ts';
import type { Member } from '../access/principal.ts';
import { voterId } from '../access/secrets.ts';
import { playerView } from '../rooms/players/nicknames.ts';
import { Batcher } from '../runtime/batcher.ts';
import type { RoomSocket } from './group.ts';
import type { LiveRoom } from './live-room.ts';
import { type Belongings, noBelongings, readBelongings } from './voter-state.ts';

export interface Admission {
  member: Member;
  belongings: Belongings;
  /** The room's `playersVersion` before `belongings` were read. */
  playersVersion: number;
}

const JOINS_PER_BATCH = 1000;
/** In a crowd, waiting this long after a batch spares the database most of its reads. */
const GATHER_MS = 100;
const CROWD = 10;

function mergeBallot(ballots: StoredBallot[], ballot: StoredBallot): void {
  const index = ballots.findIndex((held) => held.poll === ballot.poll && held.item === ballot.item);
  if (index < 0) ballots.push(ballot);
  else if (ballot.seq > (ballots[index]?.seq ?? 0)) ballots[index] = ballot;
}

/** Hashed with the voter, so that the database does not show which members share a device. */
function atDevice(member: Member, credential: Credential, salt: string): Member {
  if (member.role !== 'voter' || !('device' in credential)) return member;
  return { ...member, device: voterId(salt, `${member.voter}:${credential.device}`) };
}

/** Lets sockets into a room. Those that arrive together share their reads, which all start after they arrived. */
export class Entrance {
  readonly #room: LiveRoom;
  readonly #joins: Batcher<Credential, Admission>;
  /** Ballots stored while a batch is being read, which the read may miss. */
  #overheard: Array<[voter: string, ballot: StoredBallot]> | undefined;

  constructor(room: LiveRoom) {
    this.#room = room;
    let lastBatch = 0;
    this.#joins = new Batcher({
      maxBatch: JOINS_PER_BATCH,
      async inTurn(_key, work) {
        await work();
        if (lastBatch >= CROWD && lastBatch < JOINS_PER_BATCH) await sleep(GATHER_MS);
      },
      run: (_key, credentials) => {
        lastBatch = credentials.length;
        return this.#admitAll(credentials);
      },
    });
  }

  get idle(): boolean {
    return this.#joins.idle;
  }

  admit(credential: Credential): Promise<Admission> {
    return this.#joins.add('', credential);
  }

  overhear(voter: string, ballot: StoredBallot): void {
    this.#overheard?.push([voter, ballot]);
  }

  /**
   * Subscribes a socket and builds its snapshot in one step, so that it misses nothing and gets only newer events.
   * Undefined if the room or its key has gone since it was admitted.
   */
  seat(socket: RoomSocket, admission: Admission, publicUrl: string): Omit<Snapshot, 'present'> | undefined {
    const { member, belongings, playersVersion } = admission;
    const room = this.#room;
    const { mirror, audience, own, players, access } = room;
    if (room.ended || !access.memberCheck.mayStay(room.doc, member)) return undefined;
    audience.add(socket, member);
    access.limitStay(socket, member);
    players.names.from(playersVersion);
    const voter = audience.voterAt(socket);
    if (voter) for (const ballot of belongings.ballots) own.note(voter.voter, ballot);
    const { player } = belongings;
    const polls = member.role === 'host' ? mirror.polls : mirror.listed;
    return {
      room: roomViewFor(member.role, room.doc, publicUrl),
      polls: polls.map((poll) => pollView(poll, member.role)),
      results: polls.flatMap(({ _id }) => mirror.results(_id, audience.viewerAt(socket, _id)) ?? []),
      ballots: own.ballotsFor(socket, belongings.ballots),
      items: belongings.items.flatMap((reading) => own.follow(socket, reading) ?? []),
      player: player && voter && isOwn(player, voter) ? playerView(player) : null,
      invite: voter?.invite,
      leaderboard: players.leaderboardFor(voter),
      now: room.store.clock.now(),
    };
  }

  async #admitAll(credentials: Credential[]): Promise<Array<Admission | Refusal>> {
    const room = this.#room;
    await room.refresh();
    const { doc } = room;
    const { memberCheck } = room.access;
    const members = await memberCheck.check(doc, credentials);
    if (room.ended) throw notFound('room');
    const voters = members.flatMap((member) => ('voter' in member ? [member.voter] : []));
    const [belongings] = await Promise.all([
      room.players.rescore().then(() => this.#readBelongings(voters)),
      doc.identity === 'open' && memberCheck.arrivals.record(voters),
    ]);
    return members.map((checked, index) => {
      if (checked instanceof Refusal) return checked;
      const member = atDevice(checked, credentials[index] as Credential, doc.salt);
      const own = 'voter' in member ? belongings.get(member.voter) : undefined;
      return { member, belongings: own ?? noBelongings(), playersVersion: doc.playersVersion };
    });
  }

  async #readBelongings(voters: string[]): Promise<Map<string, Belongings>> {
    const { store, doc, mirror } = this.#room;
    const polls = mirror.listed;
    const overheard: Array<[string, StoredBallot]> = [];
    this.#overheard = overheard;
    const belongings = await readBelongings(store, doc, polls, voters).finally(() => {
      if (this.#overheard === overheard) this.#overheard = undefined;
    });
    const missedPoll = mirror.listed.some((poll) => poll.voters > 0 && !polls.some((read) => read._id === poll._id));
    if (missedPoll) return this.#readBelongings(voters);
    for (const [voter, ballot] of overheard) mergeBallot(belongings.get(voter)?.ballots ?? [], ballot);
    return belongings;
  }
}
