import type { Scenario } from '../bench.ts';
import { fullHouseTargets, inFullHouse } from '../load/full-house.ts';
import type { Choice } from '../load/ledger.ts';
import { liveVote } from '../load/live-vote.ts';
import { popularRank } from '../load/popularity.ts';

const QUESTIONS = 200;

export const board: Scenario = {
  summary: '10,000 voters each upvote one of 200 questions within 10 s, with live results',
  remote: true,

  run: (bench) =>
    inFullHouse(bench, async (round) => {
      const { venue } = round;
      const election = await venue.open({ kind: 'board', title: 'Ask us anything' });
      const ask = (index: number): Promise<{ id: string }> =>
        venue.host.send('POST', `/polls/${election.poll.id}/items`, {
          text: `Question ${index}: what would you do differently if you had to start again tomorrow?`,
        });
      const items = await Promise.all(Array.from({ length: bench.count(QUESTIONS) }, (_, index) => ask(index)));
      const choose = (index: number): Choice => ({
        item: items[popularRank(index, items.length)]?.id as string,
        answer: true,
      });
      const readings = await liveVote(bench, { ...round, election, choose });
      await election.audit();
      return readings;
    }),

  targets: fullHouseTargets,
};
