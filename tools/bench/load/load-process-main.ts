// The program that `startLoadProcess` runs.
import { randomUUID } from 'node:crypto';
import type { Results } from '../../../model/index.ts';
import { hostOf } from '../../../tests/support/api.ts';
import { Client } from './client.ts';
import { closeAll, untilAllHear } from './crowd.ts';
import { Election } from './election.ts';
import type { Choice } from './ledger.ts';
import { recordSightings } from './live-vote.ts';
import {
  type JoinOrder,
  type LoadProcess,
  sharedClockOffset,
  type VoteOrder,
  type VoteReport,
} from './load-process.ts';
import { inParallel, onSchedule } from './pace.ts';
import type { Host } from './venue.ts';

/** Each waits for its snapshot. With the whole crowd at once, joins would outlast the server's time limit and be refused. */
const JOINING = 400;

class Phones implements LoadProcess {
  readonly #offset = sharedClockOffset();
  #phones: Client[] = [];
  #host: Host | undefined;

  join({ url, access, from, count }: JoinOrder): Promise<void> {
    this.#host = hostOf(url, access);
    const newPhone = (index: number): Client =>
      new Client(url, { room: access.code, voter: randomUUID() }, from[index % from.length]);
    this.#phones = Array.from({ length: count }, (_, index) => newPhone(index));
    return inParallel(this.#phones, JOINING, (phone) => phone.connect());
  }

  async untilAllSee(poll: string): Promise<void> {
    await untilAllHear<Results>(this.#phones, 'results', (results) => results.poll === poll);
  }

  async vote({ poll, count, voters, startAt, ms }: VoteOrder): Promise<VoteReport> {
    const election = new Election(this.#host as Host, poll);
    const acknowledged: Choice[] = [];
    const cast = async (index: number): Promise<void> => {
      const choice = election.option(index);
      if (await election.cast(this.#phones[index] as Client, choice)) acknowledged.push(choice);
    };
    const sightings = recordSightings(this.#phones.at(-1) as Client, poll.id);
    const { dueTimes, latencies } = await onSchedule(count, ms, cast, startAt - this.#offset);
    const isFinal = (results: Results): boolean => results.poll === poll.id && results.voters === voters;
    const finalAt = await untilAllHear(this.#phones, 'results', isFinal);
    return {
      dueTimes: dueTimes.map((due) => due + this.#offset),
      latencies,
      finalAt: finalAt + this.#offset,
      retries: election.retries,
      acknowledged,
      sightings: sightings.map(({ at, voters }) => ({ at: at + this.#offset, voters })),
    };
  }

  async cpuMs(): Promise<number> {
    const { user, system } = process.cpuUsage();
    return (user + system) / 1000;
  }

  async leave(): Promise<void> {
    closeAll(this.#phones);
  }
}

const phones = new Phones();
process.on('message', ({ question, argument }: { question: keyof LoadProcess; argument: never }) => {
  phones[question](argument).then(
    (answer) => process.send?.({ answer }),
    (error: Error) => process.send?.({ error: error.message }),
  );
});
console.log('Ready');
