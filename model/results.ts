import type { Item } from './items.ts';
import type { Kind } from './polls.ts';

/** A number for each option id, zeros too. */
export type Counts = Record<string, number>;

/** An instant runoff: one option goes each round, until one holds a majority of the ballots still live. */
export interface Runoff {
  /** Null when there is a tie for the win, or no ballot. */
  winner: string | null;
  /** The options that tie for the win. Empty otherwise. */
  tied: string[];
  /** `counts` holds the options still standing. The last round eliminates nobody. */
  rounds: Array<{
    counts: Counts;
    eliminated: string | null;
    /** When several had the fewest: the one that went had fewer in an earlier round, or else was listed last. */
    tieBreak?: 'earlier-round' | 'listed-last';
  }>;
}

/** The results of a kind that gathers text. */
export interface ItemResults {
  /** The leading visible items: 100 words by votes, 50 board items by votes, or the 50 newest open answers. Pinned ones come first. */
  items: Item[];
  /** How many visible items there are. */
  total: number;
  /** For the host only: how many items wait for approval and how many are hidden, and the 50 that have waited longest. */
  moderation?: { pending: number; hidden: number; queue: Item[] };
}

/** What each kind adds to its results. */
export interface KindResults {
  choice: { counts: Counts };
  ranking: {
    /** With n options: n-1 for a first place, one less for each place below, 0 when unranked. */
    borda: Counts;
    /** `pairwise[a][b]` voters put a above b. Ranked beats unranked. */
    pairwise: Record<string, Counts>;
    /** The option that beats every other one head to head. */
    condorcet: string | null;
    /** Once closed. */
    runoff?: Runoff;
  };
  scale: {
    /** Every value from `min` to `max`, in order. */
    histogram: Array<{ value: number; count: number }>;
    mean: number | null;
    median: number | null;
  };
  words: ItemResults;
  text: ItemResults;
  board: ItemResults;
  quiz: {
    counts: Counts;
    /** How many voters answered rightly. */
    right: number;
  };
}

/** What all results have. */
export interface ResultsBase {
  poll: string;
  version: number;
  /** Distinct voters, leaving out those who retracted. */
  voters: number;
}

/** What a client gets while it may not see the results. It has no `kind`. */
export interface HiddenResults extends ResultsBase {
  kind?: undefined;
  /** On a board: 50 items without their votes, pinned first and then the newest. */
  items?: Item[];
  /** On a board: how many visible items there are. */
  total?: number;
}

/** The results in full. */
export type ShownResults<K extends Kind = Kind> = { [Each in K]: ResultsBase & { kind: Each } & KindResults[Each] }[K];

/** A poll's whole results, never a delta. Narrow them by `kind`, which hidden results lack. */
export type Results<K extends Kind = Kind> = HiddenResults | ShownResults<K>;
