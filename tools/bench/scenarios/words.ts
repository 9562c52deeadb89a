import type { Scenario } from '../bench.ts';
import { fullHouseTargets, inFullHouse } from '../load/full-house.ts';
import type { Choice } from '../load/ledger.ts';
import { liveVote } from '../load/live-vote.ts';
import { popularRank } from '../load/popularity.ts';

const VOCABULARY = 1000;

export const words: Scenario = {
  summary: '10,000 voters each send one of 1,000 words within 10 s, with a live cloud',
  remote: true,

  run: (bench) =>
    inFullHouse(bench, async (round) => {
      const election = await round.venue.open({ kind: 'words', title: 'Today, in one word' });
      const choose = (index: number): Choice => ({ answer: [`word${popularRank(index, bench.count(VOCABULARY))}`] });
      const readings = await liveVote(bench, { ...round, election, choose });
      await election.audit();
      return readings;
    }),

  targets: fullHouseTargets,
};
