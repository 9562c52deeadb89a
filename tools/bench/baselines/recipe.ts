export const RECIPES = ['embedded voters', 'unique index, then $inc'] as const;
export type BaselineName = (typeof RECIPES)[number] | 'bare Socket.IO';

/** Option ids by voter. */
export type Ballots = ReadonlyMap<string, string>;
export type Counts = Record<string, number>;

export interface RecipeVote {
  poll: string;
  options: string[];
  voter: string;
  option: string;
  seq: number;
}

/** A known way to store votes. It is told a voter's earlier choice, which spares it a read. */
export interface Recipe {
  /** Creates a poll, or replaces an empty one. */
  create(poll: string, options: string[], ballots: Ballots): Promise<unknown>;
  /** Both resolve, once a majority has the vote, with whether it counted. */
  cast(vote: RecipeVote): Promise<boolean>;
  change(vote: RecipeVote, earlier: string): Promise<boolean>;
  read(poll: string): Promise<{ cached: Counts; recounted: Counts }>;
}

export function countOptions(options: string[], chosen: Iterable<string>): Counts {
  const counts = Object.fromEntries(options.map((option) => [option, 0]));
  for (const option of chosen) counts[option] = (counts[option] ?? 0) + 1;
  return counts;
}
