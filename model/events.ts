import type { Ballot, BallotElsewhere, Vote } from './answers.ts';
import type { ErrorBody } from './errors.ts';
import type { OwnInvite } from './identity.ts';
import type { Item, ItemPage, ItemQuery, ItemUpdate } from './items.ts';
import type { Leaderboard, Player } from './players.ts';
import type { Poll } from './polls.ts';
import type { Results } from './results.ts';
import type { Reaction, Room } from './rooms.ts';

/** The one credential that a socket shows. `voter` and `device` are random secrets of 16 to 128 characters. */
export type Credential =
  | { voter: string }
  | { invite: string; device?: string }
  | { jwt: string }
  | { hostKey: string }
  | { displayKey: string };

/** The handshake's `auth`. */
export type Handshake = { room: string } & Credential;

/** Sent on every connect. It replaces all that the client holds. */
export interface Snapshot {
  room: Room;
  /** The open polls, the ten last closed, and the current one with its round before. For a host, all. */
  polls: Poll[];
  results: Results[];
  /** This voter's ballots in those polls, retracted ones too. */
  ballots: Array<Ballot | BallotElsewhere>;
  /** The board items that this voter submitted. */
  items: ItemUpdate[];
  /** This voter's nickname. */
  player: Player | null;
  /** The invite that this voter came by, in a room with invites. */
  invite?: OwnInvite;
  /** Null until a quiz question's answer has been shown. */
  leaderboard: Leaderboard | null;
  /** The head count. */
  present: number;
  /** The server's clock, against which deadlines are set. */
  now: number;
}

/** An acknowledgement. */
export type Reply<Value> = ({ ok: true } & Value) | ({ ok: false } & ErrorBody);

/** The acknowledgement of a vote. `superseded` and `already_voted` come with the stored ballot. */
export type VoteReply = { ok: true; ballot: Ballot } | ({ ok: false; ballot?: Ballot | BallotElsewhere } & ErrorBody);

/** A voter's new item on a board. */
export interface Submission {
  poll: string;
  /** Chosen by the client and repeated on a retry, so that the item is added once. */
  key: string;
  text: string;
  /** Shown beside the item. */
  name?: string;
  /** The poll's `edition` when the voter wrote it. If others may read it now who could not then, it is refused. */
  edition?: number;
}

/** What the server sends. */
export interface ServerEvents {
  snapshot: (snapshot: Snapshot) => void;
  room: (room: Room) => void;
  poll: (poll: Poll) => void;
  removed: (event: { poll: string }) => void;
  results: (results: Results) => void;
  /** A ballot of this voter's that the socket may not know, such as one cast in another tab. The highest `seq` wins. */
  ballot: (ballot: Ballot | BallotElsewhere) => void;
  items: (update: ItemUpdate) => void;
  /** This voter's nickname, or its state, changed. */
  player: (player: Player) => void;
  /** To hosts: some nickname changed. `version` rises each time. */
  players: (event: { version: number }) => void;
  /** To hosts: invites were made, revoked or given a new link. `version` rises each time. */
  invites: (event: { version: number }) => void;
  leaderboard: (leaderboard: Leaderboard | null) => void;
  presence: (event: { present: number }) => void;
  /** The reactions since the last such event. */
  reactions: (counts: Partial<Record<Reaction, number>>) => void;
  /** An event came without the acknowledgement callback that it needs, and was ignored. */
  refused: (error: ErrorBody & { event: string }) => void;
}

/** What a client sends. */
export interface ClientEvents {
  vote: (vote: Vote, ack: (reply: VoteReply) => void) => void;
  submit: (submission: Submission, ack: (reply: Reply<{ item: Item; version: number }>) => void) => void;
  /** Looks up items by the host's keys and follows them, also those that are `unknown` so far. */
  watch: (
    request: { poll: string; keys: string[] },
    ack: (reply: Reply<{ poll: string; version: number; items: Item[]; unknown: string[] }>) => void,
  ) => void;
  unwatch: (request: { poll: string; keys: string[] }, ack: (reply: Reply<object>) => void) => void;
  /** Fetches a poll that the snapshot leaves out, with this voter's ballots in it. Its changes arrive as any poll's do. */
  load: (
    request: { poll: string },
    ack: (reply: Reply<{ poll: Poll; results: Results; ballots: Array<Ballot | BallotElsewhere> }>) => void,
  ) => void;
  list: (request: { poll: string } & ItemQuery, ack: (reply: Reply<ItemPage>) => void) => void;
  nickname: (request: { name: string }, ack: (reply: Reply<{ player: Player }>) => void) => void;
  react: (request: { emoji: Reaction }, ack: (reply: Reply<object>) => void) => void;
}
