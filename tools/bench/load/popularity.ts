const GOLDEN_RATIO = (Math.sqrt(5) - 1) / 2;

/** Which of `choices` things the nth voter picks, from 0: a few favourites and a long tail, the same in every run. */
export function popularRank(voter: number, choices: number): number {
  return Math.floor((choices + 1) ** ((voter * GOLDEN_RATIO) % 1)) - 1;
}
