import { setTimeout as sleep } from 'node:timers/promises';
import type { Bench, Scenario } from '../bench.ts';
import { closeAll } from '../load/crowd.ts';
import { STADIUM_VOTERS } from '../load/full-house.ts';
import { voteAtOnce } from '../load/peak.ts';
import { openVenue } from '../load/venue.ts';
import { MB } from '../measure/meter.ts';
import { atMost } from '../measure/target.ts';
import { BARE, type LocalDeployment, startBaseline, startTallyroom, TALLYROOM } from '../servers/deployment.ts';

const EARLY_VOTERS = 500;
const TALK = { voters: 1000, leaving: 200, warmUpPolls: 5, polls: 20 };
const SETTLE_MS = 700;
const OVER_POLLS = `over ${TALK.polls} polls`;

/** In a new process each time: one that has held a crowd keeps the pages, and would seem to need none. */
async function weighIdleVoters(bench: Bench, deployment: LocalDeployment): Promise<void> {
  const venue = await openVenue(bench, deployment);
  await venue.open();
  // These pay for the code that joining loads and compiles.
  const early = await venue.join(bench.count(EARLY_VOTERS));
  const before = await deployment.first().collect();
  const phones = await venue.join(bench.count(STADIUM_VOTERS));
  await sleep(SETTLE_MS);
  const after = await deployment.first().collect();
  bench.record(deployment.name, {
    'heap for each voter': [(after.heap - before.heap) / phones.length / 1024, 'kB'],
    'resident memory for each voter': [(after.rss - before.rss) / phones.length / 1024, 'kB'],
    'server memory': [after.rss / MB, 'MB'],
  });
  closeAll([...early, ...phones]);
  await deployment.stop();
}

async function weighLongTalk(bench: Bench): Promise<void> {
  const deployment = await startTallyroom(bench);
  const venue = await openVenue(bench, deployment);
  const phones = await venue.join(bench.count(TALK.voters));
  async function heapAfter(polls: number): Promise<number> {
    for (let poll = 0; poll < polls; poll++) {
      const election = await venue.open();
      await voteAtOnce(election, phones);
      closeAll(phones.splice(0, bench.count(TALK.leaving)));
      phones.push(...(await venue.join(bench.count(TALK.leaving))));
      await election.audit();
    }
    await sleep(SETTLE_MS);
    return (await deployment.first().collect()).heap / MB;
  }
  const before = await heapAfter(TALK.warmUpPolls);
  bench.record(OVER_POLLS, { 'heap before': [before, 'MB'], 'heap after': [await heapAfter(TALK.polls), 'MB'] });
}

export const memory: Scenario = {
  summary: 'Memory for each of 10,000 idle voters, beside bare Socket.IO, and over 20 polls as voters come and go',
  remote: false,

  async run(bench) {
    await bench.repeat(
      async () => {
        await weighIdleVoters(bench, await startTallyroom(bench));
        await weighIdleVoters(bench, await startBaseline(bench, BARE));
      },
      // Each process is warmed by its early voters.
      async () => {},
    );
    await weighLongTalk(bench);
  },

  targets: (median) => [
    ...['heap for each voter', 'resident memory for each voter'].map((name) =>
      atMost(`${name}, times bare Socket.IO`, median(TALLYROOM, name) / median(BARE, name), 1.3),
    ),
    atMost(
      `heap ${OVER_POLLS}, times what it was`,
      median(OVER_POLLS, 'heap after') / median(OVER_POLLS, 'heap before'),
      1.05,
    ),
  ],
};
