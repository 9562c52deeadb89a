import type { TextState } from './items.ts';

/** A voter who has chosen a nickname. */
export interface Player {
  id: string;
  name: string;
  state: TextState;
}

/** A place on the leaderboard. Equal scores share a rank. */
export interface Standing {
  rank: number;
  score: number;
}

/** The scores over all of a room's quiz questions whose answers have been shown. */
export interface Leaderboard {
  /** How many questions count. */
  questions: number;
  /** How many voters answered one of them. */
  players: number;
  /** The best ten. `name` is null for a voter with no visible nickname. Namesakes are numbered: "Sam", "Sam (2)". */
  leaders: Array<Standing & { name: string | null }>;
  /** For a voter who has answered: their own place, and their points by poll id, and their `name` if it is among the leaders. */
  me?: Standing & { points: Record<string, number>; name?: string };
}

/** One page of a room's players, in order of name. */
export interface PlayerPage {
  players: Player[];
  /** Pass it as `after` for the next page. Null on the last. */
  next: string | null;
}
