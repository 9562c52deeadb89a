import type { Leaderboard, Standing } from 'tallyroom-client/protocol';
import { kindOf } from '../kinds/index.ts';
import { scanBallots } from '../storage/ballots.ts';
import { readByIds, type Scope } from '../storage/collections.ts';
import type { PollDoc } from '../storage/documents.ts';
import { ballotKey, rowId } from '../storage/row-ids.ts';
import { type PointsByPoll, rankVoters, scoredPolls } from './standings.ts';

const LEADERS = 10;

/** A room's scores. They are never stored: they are derived from ballots, so nothing can score twice. */
export interface Scores {
  points: PointsByPoll;
  standings: ReadonlyMap<string, Standing>;
  leaderboard: Leaderboard | null;
}

export const NO_SCORES: Scores = { points: new Map(), standings: new Map(), leaderboard: null };

async function readPoints(scope: Scope, poll: PollDoc): Promise<Map<string, number>> {
  const { score } = kindOf(poll);
  const points = new Map<string, number>();
  for await (const { _id, answer, elapsed = 0 } of scanBallots(scope, poll._id)) {
    if (score && answer !== null) points.set(ballotKey(_id).voter, score.points(poll, answer, elapsed));
  }
  return points;
}

async function readLeaders(
  scope: Scope,
  room: string,
  standings: Scores['standings'],
): Promise<Leaderboard['leaders']> {
  const best: Array<[string, Standing]> = [];
  for (const [voter, standing] of standings) if (best.push([rowId(room, voter), standing]) === LEADERS) break;
  const players = await readByIds(scope, scope.players, new Map(best).keys());
  return best.map(([id, standing]) => {
    const player = players.get(id);
    return { ...standing, name: player?.state === 'visible' ? player.name : null };
  });
}

/** A poll whose answer is out never takes another ballot, so the points in `known` are not read again. */
export async function readScores(scope: Scope, room: string, polls: PollDoc[], known = NO_SCORES): Promise<Scores> {
  const points = new Map<string, ReadonlyMap<string, number>>();
  for (const poll of scoredPolls(polls)) {
    points.set(poll._id, known.points.get(poll._id) ?? (await readPoints(scope, poll)));
  }
  if (points.size === 0) return NO_SCORES;
  const samePolls = points.size === known.points.size && [...points.keys()].every((id) => known.points.has(id));
  const standings = samePolls ? known.standings : rankVoters(points);
  const leaders = await readLeaders(scope, room, standings);
  return { points, standings, leaderboard: { questions: points.size, players: standings.size, leaders } };
}
