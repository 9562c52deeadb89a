import { setTimeout as sleep } from 'node:timers/promises';
import type { Poll, Snapshot } from '../../../model/index.ts';
import type { Bench, Scenario } from '../bench.ts';
import { closeAll, connectAll, untilAllHear } from '../load/crowd.ts';
import { Election } from '../load/election.ts';
import { STADIUM_VOTERS, WARM_UP_SHARE } from '../load/full-house.ts';
import { voteAtOnce } from '../load/peak.ts';
import { openVenue } from '../load/venue.ts';
import { atMost } from '../measure/target.ts';
import {
  BARE,
  type Deployment,
  type LocalDeployment,
  startBaseline,
  TALLYROOM,
  tallyroomUnderTest,
} from '../servers/deployment.ts';

const PHASES = ['joining', 'opening', 'reconnecting'] as const;
const READS = 'database reads for each';
/** Lets the last head count go out, or the last crowd leave, before the next phase is timed. */
const SETTLE_MS = 1000;

const isLocal = (deployment: Deployment): deployment is LocalDeployment => 'restart' in deployment;

async function arriveAndReturn(bench: Bench, deployment: Deployment, voters: number): Promise<void> {
  const reads = async (): Promise<number> => (isLocal(deployment) ? bench.database.reads(deployment.mongodbUri) : 0);

  /** `work` returns when its last phone was served. */
  async function time(phase: (typeof PHASES)[number], work: () => Promise<number>): Promise<void> {
    await sleep(bench.ms(SETTLE_MS));
    const meter = bench.meter(deployment, phase);
    const readsBefore = await reads();
    const ms = await meter.during(async () => {
      const start = performance.now();
      return (await work()) - start;
    });
    const subject = `${phase}: ${deployment.name}`;
    bench.record(subject, { time: [ms, 'ms'], ...meter.readings(voters) });
    if (isLocal(deployment)) bench.record(subject, { [READS]: [((await reads()) - readsBefore) / voters, ''] });
  }

  const venue = await openVenue(bench, deployment);
  const phones = venue.newPhones(voters);
  const connect = (): Promise<number> => connectAll(phones).then(() => performance.now());
  const draft = await venue.draft();

  await time('joining', connect);
  await time('opening', async () => {
    await venue.host.act(draft, 'open');
    return untilAllHear<Poll>(phones, 'poll', ({ id, status }) => id === draft.id && status === 'open');
  });

  // Tallyroom's voters come back to their ballots. Bare Socket.IO has none to give.
  const election = deployment.name === TALLYROOM ? new Election(venue.host, draft) : undefined;
  if (election) await voteAtOnce(election, phones);
  if (isLocal(deployment)) {
    await deployment.restart();
    await time('reconnecting', connect);
    if (election) await untilAllHear<Snapshot>(phones, 'snapshot', ({ ballots }) => ballots.length === 1);
  }
  closeAll(phones);
  await election?.audit();
}

export const joins: Scenario = {
  summary: '10,000 voters join at once, see a poll open, and reconnect after a restart, beside bare Socket.IO',
  remote: true,

  async run(bench) {
    const deployments = [await tallyroomUnderTest(bench)];
    if (!bench.options.remote) deployments.push(await startBaseline(bench, BARE));
    async function compare(voters: number): Promise<void> {
      for (const deployment of deployments) await arriveAndReturn(bench, deployment, voters);
    }
    await bench.repeat(
      () => compare(bench.count(STADIUM_VOTERS)),
      () => compare(bench.count(STADIUM_VOTERS * WARM_UP_SHARE)),
    );
  },

  targets: (median) => [
    ...PHASES.map((phase) => {
      const ratio = median(`${phase}: ${TALLYROOM}`, 'time') / median(`${phase}: ${BARE}`, 'time');
      return atMost(`${phase}, times bare Socket.IO`, ratio, 2);
    }),
    atMost('database reads for each join', median(`joining: ${TALLYROOM}`, READS), 0.1),
    atMost('database reads for each reconnection', median(`reconnecting: ${TALLYROOM}`, READS), 0.1),
  ],
};
