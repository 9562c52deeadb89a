import { setTimeout as sleep } from 'node:timers/promises';
import type { Snapshot } from '../../../model/index.ts';
import type { Bench, Scenario } from '../bench.ts';
import { type Client, type Frame, payloadOf } from '../load/client.ts';
import { closeAll, connectAll } from '../load/crowd.ts';
import type { Election } from '../load/election.ts';
import { voteAtOnce } from '../load/peak.ts';
import { openVenue, type Venue } from '../load/venue.ts';
import { atMost } from '../measure/target.ts';
import { type LocalDeployment, startTallyroom } from '../servers/deployment.ts';

const VOTERS = 2000;
const POLLS = 10;
const QUESTIONS = 30;
/** Lets the last crowd leave before the next is timed. */
const SETTLE_MS = 1000;
const [CHOICES, BOARDS] = ['10 choice polls', '10 boards'];

type Play = (venue: Venue, phones: Client[]) => Promise<Election>;

const playChoice: Play = async (venue, phones) => {
  const election = await venue.open();
  await voteAtOnce(election, phones);
  return election;
};

const playBoard: Play = async (venue, phones) => {
  const election = await venue.open({ kind: 'board', title: 'Ask us anything' });
  const ask = (index: number): Promise<{ id: string }> =>
    venue.host.send('POST', `/polls/${election.poll.id}/items`, {
      text: `Question ${index}: what would you do differently if you had to start again tomorrow?`,
    });
  const items = await Promise.all(Array.from({ length: QUESTIONS }, (_, index) => ask(index)));
  await Promise.all(
    phones.map((phone, index) => election.cast(phone, { item: items[index % QUESTIONS]?.id as string, answer: true })),
  );
  return election;
};

async function reconnect(bench: Bench, server: LocalDeployment, subject: string, phones: Client[]): Promise<void> {
  await sleep(bench.ms(SETTLE_MS));
  const meter = bench.meter(server, subject);
  const readsBefore = await bench.database.reads(server.mongodbUri);
  const ms = await meter.during(async () => {
    const start = performance.now();
    await connectAll(phones);
    return performance.now() - start;
  });
  const snapshots = phones.map((phone) => phone.last.get('snapshot') as Frame);
  if (snapshots.some((frame) => payloadOf<Snapshot>(frame).ballots.length !== POLLS)) {
    throw new Error('A phone did not get all its ballots back.');
  }
  bench.record(subject, {
    time: [ms, 'ms'],
    snapshot: [(snapshots[0] as Frame).bytes.length / 1024, 'kB'],
    'database reads': [(await bench.database.reads(server.mongodbUri)) - readsBefore, ''],
    ...meter.readings(phones.length),
  });
  closeAll(phones);
}

export const returning: Scenario = {
  summary: '2,000 phones that voted on each of 10 boards reconnect at once, beside the same with 10 choice polls',
  remote: false,

  async run(bench) {
    const server = await startTallyroom(bench);
    const crowds = new Map<string, Client[]>();
    const elections: Election[] = [];
    for (const [subject, play] of Object.entries({ [CHOICES]: playChoice, [BOARDS]: playBoard })) {
      const venue = await openVenue(bench, server);
      const phones = await venue.join(bench.count(VOTERS));
      for (let count = 0; count < POLLS; count++) elections.push(await play(venue, phones));
      closeAll(phones);
      crowds.set(subject, phones);
    }
    await bench.repeat(async () => {
      for (const [subject, phones] of crowds) await reconnect(bench, server, subject, phones);
    });
    for (const election of elections) await election.audit();
  },

  targets: (median) => [atMost('boards, times choice polls', median(BOARDS, 'time') / median(CHOICES, 'time'), 2)],
};
