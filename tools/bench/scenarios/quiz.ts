import type { Leaderboard, NewPoll } from '../../../model/index.ts';
import type { Scenario } from '../bench.ts';
import type { Client } from '../load/client.ts';
import { untilAllHear } from '../load/crowd.ts';
import { fullHouseTargets, inFullHouse } from '../load/full-house.ts';
import { liveVote } from '../load/live-vote.ts';
import { inParallel } from '../load/pace.ts';
import { atMost } from '../measure/target.ts';
import { TALLYROOM } from '../servers/deployment.ts';

const QUESTION: NewPoll = { kind: 'quiz', title: 'Which is prime?', options: ['51', '57', '59', '63'], correct: [2] };
const CLOSING = 'close to last leaderboard';
const NAMING_AT_A_TIME = 1000;

function takeNicknames(phones: Client[]): Promise<void> {
  return inParallel(phones.entries(), NAMING_AT_A_TIME, async ([index, phone]) => {
    const reply = await phone.request('nickname', { name: `Player ${index}` });
    if (!reply.ok) throw new Error(`A nickname was refused: ${reply.message}`);
  });
}

export const quiz: Scenario = {
  summary: '10,000 players answer within 10 s; the question closes, and each gets their leaderboard',
  remote: true,

  run: (bench) =>
    inFullHouse(
      bench,
      async (round) => {
        const { venue, phones } = round;
        const election = await venue.open(QUESTION);
        bench.record(TALLYROOM, await liveVote(bench, { ...round, election }));
        const isScored = (board: Leaderboard | null): boolean => board?.me?.points[election.poll.id] !== undefined;
        const meter = bench.meter(venue.deployment, 'closing');
        const closingMs = await meter.during(async () => {
          const start = performance.now();
          await election.close();
          return (await untilAllHear(phones, 'leaderboard', isScored)) - start;
        });
        bench.record('closing', { [CLOSING]: [closingMs, 'ms'], ...meter.readings(phones.length) });
        await election.audit();
      },
      takeNicknames,
    ),

  targets: (median) => [...fullHouseTargets(median), atMost(`${CLOSING}, ms`, median('closing', CLOSING), 2000)],
};
