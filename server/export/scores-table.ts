import type { TextState } from 'tallyroom-client/protocol';
import { kindOf } from '../kinds/index.ts';
import type { Table } from '../sheets/table.ts';
import type { Scope } from '../storage/collections.ts';
import type { PollDoc } from '../storage/documents.ts';
import { ballotKey } from '../storage/row-ids.ts';
import { scanPlayersBallots } from '../storage/unlinked.ts';
import { layoutOf } from './kind-layouts.ts';

interface ScoreRecord {
  nickname: string | null;
  state: TextState | null;
  score: number;
  answers: Array<{ poll: string; answer: Array<string | number>; points: number; counted: boolean }>;
}

async function* readScoreRecords(snapshot: Scope, polls: PollDoc[], counted: Set<string>): AsyncGenerator<ScoreRecord> {
  if (!polls[0]) return;
  const ids = polls.map((poll) => poll._id);
  for await (const { player, ballots } of scanPlayersBallots(snapshot, polls[0].room, ids)) {
    const byPoll = new Map(ballots.map((ballot) => [ballotKey(ballot._id).poll, ballot]));
    const answers = polls.flatMap((poll) => {
      const { answer = null, elapsed = 0 } = byPoll.get(poll._id) ?? {};
      if (answer === null) return [];
      const points = kindOf(poll).score?.points(poll, answer, elapsed) ?? 0;
      return { poll: poll._id, answer: layoutOf(poll).entries(poll, answer), points, counted: counted.has(poll._id) };
    });
    yield {
      nickname: player?.name ?? null,
      state: player?.state ?? null,
      score: answers.reduce((sum, each) => sum + (each.counted ? each.points : 0), 0),
      // Whoever chose no nickname is anonymous, and a row of their answers would link them.
      answers: player ? answers : [],
    };
  }
}

/** `polls` have right answers. The score adds up those that are `counted`. */
export function scoresTable(snapshot: Scope, polls: PollDoc[], counted: Set<string>): Table<ScoreRecord> {
  const questions = polls.flatMap(({ _id, title, round }, index) => [
    `${index + 1}. ${title}${round > 1 ? ` (round ${round})` : ''}`,
    `${index + 1}. Points${counted.has(_id) ? '' : ' (not counted)'}`,
  ]);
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
