import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { backoff } from '../../../client-sdk/src/connection/backoff.ts';
import type { PollDoc, RoomDoc } from '../../../model/documents.ts';
import { newPollId } from '../../../model/editing/definition.ts';
import type { Snapshot } from '../../../model/index.ts';
import { newJoinCode } from '../../../server/access/join-code.ts';
import { collectionsOf } from '../../../server/storage/collections.ts';
import type { Bench, Scenario } from '../bench.ts';
import { Client, type Frame, payloadOf } from '../load/client.ts';
import { closeAll, connectAll } from '../load/crowd.ts';
import { Election } from '../load/election.ts';
import { inParallel } from '../load/pace.ts';
import { openVenue } from '../load/venue.ts';
import { atMost } from '../measure/target.ts';
import { type LocalDeployment, startTallyroom } from '../servers/deployment.ts';

const [FEW, MANY] = ['200 rooms', '2,000 rooms'];
const ROOMS = { [FEW]: 200, [MANY]: 2000 };
const PHONES = 3;
const VOTES_AT_A_TIME = 200;
const GIVE_UP_MS = 100_000;

interface LiveRoom {
  election: Election;
  display: Client;
  /** Has a ballot in the poll. */
  voter: Client;
  clients: Client[];
}

/** Copies one room with its open poll straight in the database: over HTTP, so many would take minutes. */
async function seedRooms(bench: Bench, server: LocalDeployment, count: number): Promise<LiveRoom[]> {
  const venue = await openVenue(bench, server);
  const { poll: view } = await venue.open();
  venue.display.close();
  const { rooms, polls } = collectionsOf(bench.database.open(server.mongodbUri));
  const [room, poll] = [(await rooms.findOne()) as RoomDoc, (await polls.findOne()) as PollDoc];
  const codes = new Set([room._id]);
  while (codes.size <= count) codes.add(newJoinCode());
  const copies = [...codes].slice(1).map((code) => ({ code, id: newPollId() }));
  await rooms.insertMany(copies.map(({ code, id }) => ({ ...room, _id: code, current: id })));
  await polls.insertMany(copies.map(({ code, id }) => ({ ...poll, _id: id, series: id, room: code })));

  const { url } = server.first();
  return copies.map(({ code, id }) => {
    const display = new Client(url, { room: code, displayKey: venue.access.displayKey });
    const phones = Array.from({ length: PHONES }, () => new Client(url, { room: code, voter: randomUUID() }));
    const clients = [display, ...phones];
    bench.defer(() => closeAll(clients));
    return { election: new Election(venue.host, { ...view, id }), display, voter: phones[0] as Client, clients };
  });
}

/** Connects everyone, with the SDK's pauses after a failure. Resolves with the number of attempts that failed. */
async function storm(rooms: LiveRoom[]): Promise<number> {
  const giveUpAt = performance.now() + GIVE_UP_MS;
  let retries = 0;
  async function keepTrying(client: Client, onAccepted = () => {}): Promise<void> {
    for (let failures = 0; ; failures++, retries++) {
      try {
        return await client.connect(onAccepted);
      } catch (error) {
        if (performance.now() > giveUpAt) throw new Error('Not everyone got in', { cause: error });
        onAccepted();
        client.close();
        await sleep(backoff(failures, Math.random()));
      }
    }
  }
  // A room's clients come far apart, and displays no sooner than phones.
  const inOrder = Array.from({ length: PHONES + 1 }, (_, turn) =>
    rooms.map(({ clients }, index) => clients[(turn + index) % clients.length] as Client),
  ).flat();
  await connectAll(inOrder.map((client) => ({ connect: (onAccepted) => keepTrying(client, onAccepted) })));
  return retries;
}

function isUpToDate({ election, voter, clients }: LiveRoom): boolean {
  return clients.every((client) => {
    const { results, ballots } = payloadOf<Snapshot>(client.last.get('snapshot') as Frame);
    const [{ poll, voters } = {}] = results;
    return poll === election.poll.id && voters === 1 && ballots.length === Number(client === voter);
  });
}

const leave = (rooms: LiveRoom[]): void => closeAll(rooms.flatMap(({ clients }) => clients));

async function timeRestart(bench: Bench, subject: string, server: LocalDeployment, rooms: LiveRoom[]): Promise<void> {
  await server.restart();
  const meter = bench.meter(server, subject);
  const readsBefore = await bench.database.reads(server.mongodbUri);
  const { retries, ms } = await meter.during(async () => {
    const start = performance.now();
    return { retries: await storm(rooms), ms: performance.now() - start };
  });
  if (!rooms.every(isUpToDate)) throw new Error("A snapshot lacks its room's vote, or its voter's ballot.");
  bench.record(subject, {
    time: [ms, 'ms'],
    'attempts that failed': [retries, ''],
    'database reads': [(await bench.database.reads(server.mongodbUri)) - readsBefore, ''],
    ...meter.readings(rooms.length * (PHONES + 1)),
  });
  leave(rooms);
}

export const restart: Scenario = {
  summary: '2,000 rooms, each with a display and 3 phones, return to a restarted server, beside 200 rooms',
  remote: false,

  async run(bench) {
    const restarts: Array<() => Promise<void>> = [];
    for (const [subject, count] of Object.entries(ROOMS)) {
      const server = await startTallyroom(bench);
      const rooms = await seedRooms(bench, server, bench.count(count));
      await storm(rooms);
      await inParallel(rooms, VOTES_AT_A_TIME, ({ election, voter }) => election.cast(voter, election.option(0)));
      leave(rooms);
      restarts.push(() => timeRestart(bench, subject, server, rooms));
    }
    await bench.repeat(
      async () => {
        for (const restartOne of restarts) await restartOne();
      },
      // Filling the rooms has warmed up the load and the database, and each run has a new server.
      async () => {},
    );
  },

  targets: (median) => [atMost('2,000 rooms, times 200', median(MANY, 'time') / median(FEW, 'time'), 12)],
};
