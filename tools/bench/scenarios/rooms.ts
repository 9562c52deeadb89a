import { setTimeout as sleep } from 'node:timers/promises';
import type { Bench, Scenario } from '../bench.ts';
import type { Client } from '../load/client.ts';
import { connectAll } from '../load/crowd.ts';
import type { Election } from '../load/election.ts';
import { inParallel, onSchedule, type Timings } from '../load/pace.ts';
import { openVenue, type Venue } from '../load/venue.ts';
import { latencies } from '../measure/sheet.ts';
import { atMost } from '../measure/target.ts';
import { type LocalDeployment, startTallyroom, tallyroomUnderTest } from '../servers/deployment.ts';

const SMALL = { rooms: 200, voters: 50, votes: 300 };
const LARGE_VOTERS = 5000;
const VOTING_MS = 7500;
const IDLE_MS = 2000;
const SET_UP_AT_A_TIME = 4;
const [ALONE, BESIDE, IDLE] = ['small rooms alone', 'small rooms beside the large', 'idle rooms'];

interface SmallRoom {
  venue: Venue;
  election: Election;
  phones: Client[];
}

/** Each room has an open poll and a display. Socket.IO keeps one heartbeat timer for each display. */
async function watchIdleRooms(bench: Bench, server: LocalDeployment, rooms: number, timers: number): Promise<void> {
  await sleep(IDLE_MS / 2);
  const before = await bench.database.reads(server.mongodbUri);
  await sleep(IDLE_MS);
  bench.record(IDLE, {
    'reads in 2 s': [(await bench.database.reads(server.mongodbUri)) - before, ''],
    'timers in all': [(await server.first().timers()) - timers - rooms, ''],
  });
}

export const rooms: Scenario = {
  summary: '200 rooms of 50 voters, alone and while a room of 5,000 votes, and what they cost when idle',
  remote: true,

  async run(bench) {
    const local = bench.options.remote ? undefined : await startTallyroom(bench);
    const deployment = local ?? (await tallyroomUnderTest(bench));
    const large = await openVenue(bench, deployment);
    const timers = (await local?.first().timers()) ?? 0;

    const small: SmallRoom[] = [];
    await inParallel(Array(bench.count(SMALL.rooms)), SET_UP_AT_A_TIME, async () => {
      const venue = await openVenue(bench, deployment);
      small.push({ venue, election: await venue.open(), phones: venue.newPhones(SMALL.voters) });
    });
    if (local) await watchIdleRooms(bench, local, small.length, timers);
    await connectAll(small.flatMap((room) => room.phones));
    const crowd = await large.join(bench.count(LARGE_VOTERS));

    let votes = 0;
    function voteInNextRoom(): Promise<boolean> {
      const { election, phones } = small[votes % small.length] as SmallRoom;
      const turn = Math.floor(votes++ / small.length);
      return election.cast(phones[turn % phones.length] as Client, election.option(turn));
    }

    async function compare(share: number): Promise<void> {
      const ms = bench.ms(VOTING_MS) * share;
      const [smallVotes, largeVotes] = [bench.count(SMALL.votes * share), Math.ceil(crowd.length * share)];
      const voteInSmall = (): Promise<Timings> => onSchedule(smallVotes, ms, voteInNextRoom);
      const election = await large.open();
      const voteInLarge = (): Promise<Timings> =>
        onSchedule(largeVotes, ms, (index) => election.cast(crowd[index] as Client, election.option(index)));
      await sleep(bench.ms(IDLE_MS / 4));

      const [quiet, busy] = [bench.meter(deployment, 'alone'), bench.meter(deployment, 'beside')];
      const alone = await quiet.during(voteInSmall);
      const [beside, inLarge] = await busy.during(() => Promise.all([voteInSmall(), voteInLarge()]));
      bench.record(ALONE, { ...latencies('acknowledgement', alone.latencies), ...quiet.readings(smallVotes) });
      bench.record(BESIDE, {
        ...latencies('acknowledgement', beside.latencies),
        ...busy.readings(smallVotes + largeVotes),
      });
      bench.record('the large room', latencies('acknowledgement', inLarge.latencies));
      await election.audit();
    }
    await bench.repeat(
      () => compare(1),
      () => compare(0.25),
    );
    await inParallel(small, SET_UP_AT_A_TIME, ({ election }) => election.audit());
  },

  targets: (median) => [
    atMost(
      "the small rooms' p99, times what it is alone",
      median(BESIDE, 'acknowledgement p99') / median(ALONE, 'acknowledgement p99'),
      2,
    ),
    atMost('reads by idle rooms', median(IDLE, 'reads in 2 s'), 0),
    atMost(
      "timers left in all, with the set-up's HTTP connections",
      Math.abs(median(IDLE, 'timers in all')),
      2 * SET_UP_AT_A_TIME,
    ),
  ],
};
