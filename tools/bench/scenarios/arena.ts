import type { Results } from '../../../model/index.ts';
import { startRedis } from '../../../tests/support/redis.ts';
import type { Bench, Scenario } from '../bench.ts';
import { untilAllHear } from '../load/crowd.ts';
import { recordSightings, votingReadings } from '../load/live-vote.ts';
import { type LoadProcess, sharedClockOffset, startLoadProcess } from '../load/load-process.ts';
import { openVenue, type Venue } from '../load/venue.ts';
import { latencies, type Readings } from '../measure/sheet.ts';
import { delaysUntilShown, inOrderOfAcknowledgement } from '../measure/statistics.ts';
import { atMost } from '../measure/target.ts';
import { startTallyroom, TALLYROOM } from '../servers/deployment.ts';
import type { ProbedProcess, Usage } from '../servers/probed-process.ts';

const PROCESSES = 4;
const VOTERS_PER_PROCESS = 12_500;
const VOTING_MS = 60_000;
const WARM_UP_SHARE = 0.05;
/** For every load process to have its order before the first vote is due. */
const NOTICE_MS = 200;
/** Past a quarter of an address's 28,000 ports, Linux takes milliseconds to find each free one. */
const PHONES_PER_ADDRESS = 2500;
const RESIDENT = 'resident memory for each voter';

function sourceAddresses(load: number, phones: number): string[] {
  const length = Math.ceil(phones / PHONES_PER_ADDRESS);
  return Array.from({ length }, (_, index) => `127.0.0.${2 + load * length + index}`);
}

/** `count` phones of each load process vote in a new poll. The processes take turns on one even schedule. */
async function play(bench: Bench, venue: Venue, loads: LoadProcess[], count: number, ms: number): Promise<Readings> {
  const election = await venue.open();
  const { poll } = election;
  const voters = count * loads.length;
  await Promise.all(loads.map((load) => load.untilAllSee(poll.id)));

  const offset = sharedClockOffset();
  const onDisplay = recordSightings(venue.display, poll.id);
  const isFinal = (results: Results): boolean => results.poll === poll.id && results.voters === voters;
  const meter = bench.meter(venue.deployment, 'voting', loads);
  const reports = await meter.during(async () => {
    const startAt = offset + performance.now() + NOTICE_MS;
    const reports = await Promise.all(
      loads.map((load, turn) => load.vote({ poll, count, voters, ms, startAt: startAt + (turn * ms) / voters })),
    );
    await untilAllHear([venue.display], 'results', isFinal);
    return reports;
  });

  for (const [voter, choice] of reports.flatMap((report) => report.acknowledged).entries())
    election.seeded(voter, choice);
  await election.audit();

  const voting = {
    ...inOrderOfAcknowledgement(reports),
    finalAt: Math.max(...reports.map((report) => report.finalAt)),
    retries: reports.reduce((sum, report) => sum + report.retries, 0),
  };
  const sightings = onDisplay.map(({ at, voters }) => ({ at: at + offset, voters }));
  const toPhones = reports.flatMap((report) => delaysUntilShown(voting.dueTimes, report.sightings));
  return {
    'votes acknowledged and recounted': [voting.latencies.length, ''],
    ...votingReadings(voting, sightings),
    ...latencies('vote to phone', toPhones),
    ...meter.readings(voters),
  };
}

async function weigh(servers: ProbedProcess[], idle: Usage[], voters: number): Promise<Readings> {
  const total = (usages: Usage[], field: keyof Usage): number => usages.reduce((sum, usage) => sum + usage[field], 0);
  const held = await Promise.all(servers.map((server) => server.usage()));
  const collected = await Promise.all(servers.map((server) => server.collect()));
  const kbEach = (bytes: number): number => bytes / voters / 1024;
  return {
    [RESIDENT]: [kbEach(total(held, 'peakRss') - total(idle, 'rss')), 'kB'],
    'the same after a collection': [kbEach(total(collected, 'rss') - total(idle, 'rss')), 'kB'],
    'heap for each voter': [kbEach(total(collected, 'heap') - total(idle, 'heap')), 'kB'],
  };
}

export const arena: Scenario = {
  summary: '50,000 voters in one room, on 4 processes and Redis, all vote within a minute, with live results',
  remote: false,

  async run(bench) {
    const redis = await startRedis();
    bench.defer(redis.stop);
    const deployment = await startTallyroom(bench, PROCESSES, redis.url);
    const { processes: servers } = deployment;
    // The first process watches the database for all, so a display on the last gets its results through Redis.
    const venue = await openVenue(bench, { ...deployment, urls: deployment.urls.toReversed() });
    const idle = await Promise.all(servers.map((server) => server.collect()));

    const count = bench.count(VOTERS_PER_PROCESS);
    const loads = await Promise.all(servers.map(() => startLoadProcess(bench)));
    const { access } = venue;
    const joiningSince = performance.now();
    await Promise.all(
      servers.map(({ url }, n) => loads[n]?.join({ url, access, count, from: sourceAddresses(n, count) })),
    );
    bench.record(TALLYROOM, { 'until all have joined': [performance.now() - joiningSince, 'ms'] });

    const ms = bench.ms(VOTING_MS);
    await bench.repeat(
      async () => {
        bench.record(TALLYROOM, await play(bench, venue, loads, count, ms));
        bench.record(TALLYROOM, await weigh(servers, idle, count * PROCESSES));
      },
      () => play(bench, venue, loads, Math.ceil(count * WARM_UP_SHARE), ms * WARM_UP_SHARE),
    );
    await Promise.all(loads.map((load) => load.leave()));
  },

  targets: (median) => [
    atMost('vote to display p99, ms', median(TALLYROOM, 'vote to display p99'), 1000),
    atMost(`${RESIDENT}, kB`, median(TALLYROOM, RESIDENT), 25),
  ],
};
