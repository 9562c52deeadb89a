import type { Scenario } from '../bench.ts';
import { fullHouseTargets, inFullHouse } from '../load/full-house.ts';
import { liveVote } from '../load/live-vote.ts';
import { atMost } from '../measure/target.ts';
import { TALLYROOM } from '../servers/deployment.ts';

export const stadium: Scenario = {
  summary: '10,000 voters on one process all vote within 10 s, with live results',
  remote: true,

  run: (bench) =>
    inFullHouse(bench, async (round) => {
      const election = await round.venue.open();
      bench.record(TALLYROOM, await liveVote(bench, { ...round, election }));
      await election.audit();
    }),

  targets: (median) => [
    ...fullHouseTargets(median),
    atMost('vote to display p99, ms (goal)', median(TALLYROOM, 'vote to display p99'), 100),
  ],
};
