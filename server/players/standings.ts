import type { Leaderboard, Standing } from 'tallyroom-client/protocol';
import type { PollDoc } from '../storage/documents.ts';
import { solutionIsOut } from '../views/visibility.ts';

/** Points by voter, for each poll that counts. */
export type PointsByPoll = ReadonlyMap<string, ReadonlyMap<string, number>>;

/** The polls on the leaderboard: of each question, the latest round whose answer has been shown. */
export function scoredPolls(polls: PollDoc[]): PollDoc[] {
  const byRound = polls.filter(solutionIsOut).sort((a, b) => a.round - b.round);
  return [...new Map(byRound.map((poll) => [poll.series, poll])).values()];
}

/** Every voter's score and rank, best first. Equal scores share a rank, and keep a steady order. */
export function rankVoters(points: PointsByPoll): Map<string, Standing> {
  const scores = new Map<string, number>();
  for (const ofPoll of points.values()) {
    for (const [voter, earned] of ofPoll) scores.set(voter, (scores.get(voter) ?? 0) + earned);
  }
  const standings = new Map<string, Standing>();
  let above: Standing | undefined;
  for (const [voter, score] of [...scores].sort(([a, x], [b, y]) => y - x || (a < b ? -1 : 1))) {
    above = { score, rank: above?.score === score ? above.rank : standings.size + 1 };
    standings.set(voter, above);
  }
  return standings;
}

export function ownStanding(points: PointsByPoll, standing: Standing, voter: string): NonNullable<Leaderboard['me']> {
  const earned: Record<string, number> = {};
  for (const [poll, ofPoll] of points) if (ofPoll.has(voter)) earned[poll] = ofPoll.get(voter) ?? 0;
  return { ...standing, points: earned };
}
