import { startRedis } from '../../../tests/support/redis.ts';
import type { Scenario } from '../bench.ts';
import { type Contender, firstVotes, PEAK_MS, PEAK_VOTERS, WORKLOADS } from '../load/peak.ts';
import { openVenue } from '../load/venue.ts';
import { atLeast, atMost } from '../measure/target.ts';
import { type Deployment, startTallyroom } from '../servers/deployment.ts';

const [ONE, FOUR] = ['1 process', '4 processes'];
const CONFLICTS = 'aborted transactions for each commit';

export const processes: Scenario = {
  summary: 'The same poll through 4 processes and Redis, beside one process without',
  remote: false,

  async run(bench) {
    const redis = await startRedis();
    bench.defer(redis.stop);
    async function enter(deployment: Deployment): Promise<Contender> {
      const venue = await openVenue(bench, deployment);
      return { venue, phones: await venue.join(bench.count(PEAK_VOTERS)) };
    }
    const contenders = {
      [ONE]: await enter(await startTallyroom(bench)),
      [FOUR]: await enter(await startTallyroom(bench, 4, redis.url)),
    };

    async function compare(): Promise<void> {
      for (const [workload, measure] of WORKLOADS) {
        for (const [name, contender] of Object.entries(contenders)) {
          const before = await bench.database.transactions();
          const readings = await measure(bench, contender, bench.ms(PEAK_MS));
          const after = await bench.database.transactions();
          const conflicts = (after.aborted - before.aborted) / (after.committed - before.committed);
          bench.record(`${workload}: ${name}`, { ...readings, [CONFLICTS]: [conflicts, ''] });
        }
      }
    }
    await bench.repeat(compare, async () => {
      // Each of the four sees a quarter of the votes, and would still be compiling its code during the runs.
      for (let more = 0; more < 3; more++) await firstVotes(bench, contenders[FOUR], bench.ms(PEAK_MS));
      await compare();
    });
  },

  targets: (median) =>
    WORKLOADS.flatMap(([workload]) => {
      const share = median(`${workload}: ${FOUR}`, 'rate') / median(`${workload}: ${ONE}`, 'rate');
      return [
        atLeast(`${workload}, share of one process's rate`, share, 0.85),
        atMost(`${workload}, ${CONFLICTS}`, median(`${workload}: ${FOUR}`, CONFLICTS), 0.1),
      ];
    }),
};
