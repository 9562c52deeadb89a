// The checker imports nothing from the server or the SDK. It knows only the protocol and the stored format.

export type Counts = Record<string, number>;

export interface Ballot {
  poll: string;
  item?: string;
  /** Option ids, `true` for a board's item, or null after a retraction. */
  answer: string[] | true | null;
  seq: number;
}

/** One `vote` event on the wire. A retry is another send. */
export interface Send extends Ballot {
  /** The voter's secret. */
  voter: string;
  at: number;
  /** `ok`, or the error's code. Absent if no reply came. */
  reply?: string;
  repliedAt?: number;
}

export interface Tally {
  voters: number;
  /** By option or by item. */
  counts: Counts;
}

export interface Screen {
  name: string;
  /** Every version that reached it on the wire, in order, through all its connections. */
  seen: Array<{ of: 'poll' | 'results'; poll: string; version: number; at: number }>;
  /** What it shows now, by poll. */
  shows: Record<string, Tally | undefined>;
}

export interface Stored {
  /** `voter` is the secret, or the stored id if no known voter has that. */
  ballots: Array<Ballot & { voter: string }>;
  polls: Array<Tally & { id: string; version: number; closed: boolean }>;
}

export interface History {
  sends: Send[];
  screens: Screen[];
  /** The polls that the host has closed and not reopened, with the version in the reply. */
  closes: Array<{ poll: string; version: number }>;
  recoveredAt: number;
}

export interface Violation {
  check: 'acknowledged' | 'refused' | 'recount' | 'closed' | 'versions' | 'converged';
  message: string;
  /** Votes that are missing from the ballots or the tally, and votes that the tally has too many. */
  lost?: number;
  doubled?: number;
}
