import type { JwtKey } from './identity.ts';
import type { TextState } from './items.ts';
import type { Kind, Poll } from './polls.ts';
import type { ShownResults } from './results.ts';
import type { Identity, Room } from './rooms.ts';

/** A room to create. */
export interface NewRoom {
  title: string;
  /** Default `open`. It cannot be changed later. */
  identity?: Identity;
  /** For `jwt`: what tokens are checked against. Default: a new secret, returned once as `jwtSecret`. */
  jwt?: JwtKey;
}

/** What a host can set on a room. */
export type RoomSettings = Partial<
  Pick<Room, 'title' | 'current' | 'screen' | 'reactions' | 'approveNicknames' | 'locked' | 'wordList' | 'heldWords'>
>;

/** An edit to a room: fields left out keep their values. */
export interface RoomChanges extends RoomSettings {
  /** What the caller saw. If it has changed since, the edit is a `conflict`. */
  expect?: RoomSettings;
}

/** A room with its keys, and the links that carry them. */
export interface RoomAccess extends Room {
  hostKey: string;
  displayKey: string;
  hostUrl: string;
  displayUrl: string;
  /** The HS256 secret that the server made for a `jwt` room. Only in the reply that creates the room. */
  jwtSecret?: string;
}

/** One page of the server's rooms, newest first. */
export interface RoomPage {
  rooms: Room[];
  /** Pass it as `after` for the next page. Null on the last. */
  next: string | null;
}

/** A poll with its full results, as the host sees them. */
export interface PollWithResults<K extends Kind = Kind> {
  poll: Poll<K>;
  results: ShownResults<K>;
}

/** A recount of a poll's ballots against its stored tally, both read from one snapshot. */
export interface Audit {
  ok: boolean;
  poll: string;
  /** The version that was recounted. */
  version: number;
  /** Ballots that hold an answer. */
  ballots: number;
  voters: number;
  retracted: number;
  /** The first 100 counters that differ. */
  differences: Array<{ counter: string; stored: number; counted: number }>;
}

/** An item that the host or an app adds to a board. */
export interface NewItem {
  text: string;
  /** The app's own name for it. The same key again returns the same item. */
  key?: string;
}

/** The host's edit to an item: fields left out keep their values. */
export interface ItemChanges {
  state?: Exclude<TextState, 'pending'>;
  pinned?: boolean;
  answered?: boolean;
  /** What the caller saw. If it has changed since, the edit is a `conflict`. */
  expect?: { state?: TextState; text?: string };
}

/** The host's verdict on a nickname. */
export interface PlayerChanges {
  state: Exclude<TextState, 'pending'>;
  /** What the caller saw. If it has changed since, the edit is a `conflict`. */
  expect?: { state?: TextState; name?: string };
}

/** The header that makes a POST safe to send again. */
export const IDEMPOTENCY_KEY = 'Idempotency-Key';
