import { setTimeout as sleep } from 'node:timers/promises';
import type { Scenario } from '../bench.ts';
import type { Client } from '../load/client.ts';
import type { Election } from '../load/election.ts';
import { liveVote } from '../load/live-vote.ts';
import { openVenue } from '../load/venue.ts';
import { MB } from '../measure/meter.ts';
import { atMost } from '../measure/target.ts';
import { startTallyroom } from '../servers/deployment.ts';

const VOTERS = 1000;
const VOTING_MS = 5000;
/** A hundred times what a socket may send. */
const FLOOD = { votes: 50, everyMs: 10 };
const [ALONE, BESIDE, FLOODERS] = ['voters alone', 'voters beside the flood', 'the flooders'];

/**
 * Sends retractions, which are stored like any vote and leave the tally alone. It waits for no reply, and comes back
 * whenever it is cut off. Gives how often it connected.
 */
async function floodUntil(ended: AbortSignal, client: Client, election: Election, reads: boolean): Promise<number> {
  let connections = 0;
  let seq = 0;
  while (!ended.aborted) {
    await client.connect();
    connections++;
    if (!reads) client.stopReading();
    let lost = false;
    const lose = (): void => {
      lost = true;
    };
    while (!lost && !ended.aborted) {
      for (let sent = 0; sent < FLOOD.votes; sent++) {
        client.request('vote', { poll: election.poll.id, answer: null, seq: ++seq }).catch(lose);
      }
      await sleep(FLOOD.everyMs);
    }
    client.close();
  }
  return connections;
}

export const flood: Scenario = {
  summary: '1,000 voters vote within 5 s, alone and while two clients flood their poll, one of which never reads',
  remote: false,

  async run(bench) {
    const server = await startTallyroom(bench);
    const venue = await openVenue(bench, server);
    const phones = await venue.join(bench.count(VOTERS));
    async function vote(subject: string, election: Election): Promise<number> {
      bench.record(subject, await liveVote(bench, { venue, election, phones, ms: bench.ms(VOTING_MS) }));
      return (await server.first().collect()).heap;
    }

    await bench.repeat(async () => {
      const quiet = await venue.open();
      const heapBefore = await vote(ALONE, quiet);
      await quiet.audit();

      const flooded = await venue.open();
      const end = new AbortController();
      const floods = venue.newPhones(2).map((client, index) => floodUntil(end.signal, client, flooded, index === 0));
      const voting = vote(BESIDE, flooded).finally(() => end.abort());
      const [heapDuring, ...connections] = await Promise.all([voting, ...floods]);
      await flooded.audit();
      bench.record(FLOODERS, {
        connections: [connections.reduce((sum, count) => sum + count), ''],
        'heap growth': [(heapDuring - heapBefore) / MB, 'MB'],
      });
    });
  },

  targets: (median) => [
    atMost(
      "the voters' p99, times what it is alone",
      median(BESIDE, 'acknowledgement p99') / median(ALONE, 'acknowledgement p99'),
      2,
    ),
    atMost('heap growth during the flood, MB', median(FLOODERS, 'heap growth'), 5),
  ],
};
