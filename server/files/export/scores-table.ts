import type { PollDoc, RoomDoc } from '../../../model/documents.ts';
import type { TextState } from '../../../model/index.ts';
import { kindOf } from '../../../model/kinds/index.ts';
import { ballotKey } from '../../../model/row-ids.ts';
import { distinctNames } from '../../../model/standings.ts';
import { readScores, readShutOutVoters } from '../../rooms/players/scores.ts';
import type { Scope } from '../../storage/collections.ts';
import { readPlayerNames, scanPlayersBallots } from '../../storage/export-scans.ts';
import { readPolls } from '../../storage/polls.ts';
import { readRoom } from '../../storage/rooms.ts';
import type { Table } from '../sheets/table.ts';
import { answerCells, changesIn } from './poll-cells.ts';

interface ScoreRecord {
  nickname: string | null;
  state: TextState | null;
  score: number;
  answers: Array<{ poll: string; answer: Array<string | number>; points: number; counted: boolean; changes?: string }>;
}

/** A name for each player that no other has, by voter. The leaders keep the ones that the leaderboard shows. */
async function readDistinctNames(snapshot: Scope, room: RoomDoc): Promise<Map<string, string | undefined>> {
  const { named: leaders } = await readScores(snapshot, room, await readPolls(snapshot, room._id));
  const others = (await readPlayerNames(snapshot, room._id)).filter(({ voter }) => !leaders.has(voter));
  const players = [...leaders.values(), ...others];
  const names = distinctNames(players.map(({ name }) => name));
  return new Map(players.map(({ voter }, index) => [voter, names[index]]));
}

async function* readScoreRecords(snapshot: Scope, polls: PollDoc[], counted: Set<string>): AsyncGenerator<ScoreRecord> {
  if (!polls[0]) return;
  const ids = polls.map((poll) => poll._id);
  const room = await readRoom(snapshot, polls[0].room);
  const names = await readDistinctNames(snapshot, room);
  const shutOut = await readShutOutVoters(snapshot, room);
  for await (const { player, ballots } of scanPlayersBallots(snapshot, room._id, ids)) {
    if (ballots.some(({ _id }) => shutOut.has(ballotKey(_id).voter))) continue;
    const byPoll = new Map(ballots.map((ballot) => [ballotKey(ballot._id).poll, ballot]));
    const answers = polls.flatMap((poll) => {
      const { answer = null, elapsed = 0 } = byPoll.get(poll._id) ?? {};
      if (answer === null) return [];
      const points = kindOf(poll).points?.(poll, answer, elapsed) ?? 0;
      return {
        poll: poll._id,
        answer: answerCells(poll, answer),
        points,
        counted: counted.has(poll._id),
        changes: changesIn(poll),
      };
    });
    yield {
      nickname: (player && names.get(player.voter)) ?? null,
      state: player?.state ?? null,
      score: answers.reduce((sum, each) => sum + (each.counted ? each.points : 0), 0),
      // Whoever chose no nickname is anonymous, and a row of their answers would link them.
      answers: player ? answers : [],
    };
  }
}

/** `polls` have right answers. The score adds up those that are `counted`. */
export function scoresTable(snapshot: Scope, polls: PollDoc[], counted: Set<string>): Table<ScoreRecord> {
  const questions = polls.flatMap((poll, index) => {
    const round = poll.round > 1 ? ` (round ${poll.round})` : '';
    const changes = poll.history.length > 0 ? ` (changes: ${changesIn(poll)})` : '';
    return [
      `${index + 1}. ${poll.title}${round}${changes}`,
      `${index + 1}. Points${counted.has(poll._id) ? '' : ' (not counted)'}`,
    ];
  });
  return {
    name: 'Scores',
    headings: ['Nickname', 'State', 'Score', ...questions],
    records: readScoreRecords(snapshot, polls, counted),
    cells({ nickname, state, score, answers }) {
      const byPoll = new Map(answers.map(({ poll, answer, points }) => [poll, [answer.join('; '), points]]));
      return [nickname, state, score, ...polls.flatMap(({ _id }) => byPoll.get(_id) ?? [null, null])];
    },
  };
}
