import type { Results } from '../../../model/index.ts';
import type { Bench } from '../bench.ts';
import { latencies, type Readings } from '../measure/sheet.ts';
import { delaysUntilShown, type Sighting } from '../measure/statistics.ts';
import { type Client, payloadOf } from './client.ts';
import { untilAllHear } from './crowd.ts';
import type { Election } from './election.ts';
import type { Choice } from './ledger.ts';
import { onSchedule } from './pace.ts';
import type { Venue } from './venue.ts';

export interface LiveVote {
  venue: Venue;
  election: Election;
  phones: Client[];
  ms: number;
  /** By default, the options in turn. */
  choose?(index: number): Choice;
}

/** Each phone casts its first vote, on a fixed schedule, while the display and the phones follow the results. */
export async function liveVote(bench: Bench, { venue, election, phones, ms, choose }: LiveVote): Promise<Readings> {
  const { display, deployment } = venue;
  const { id } = election.poll;
  const isThisPoll = (results: Results): boolean => results.poll === id;
  await untilAllHear([display, ...phones], 'results', isThisPoll);

  const sightings: Sighting[] = [];
  display.onResults = (frame) => {
    const results = payloadOf<Results>(frame);
    if (isThisPoll(results)) sightings.push({ at: frame.at, voters: results.voters });
  };
  const isFinal = (results: Results): boolean => isThisPoll(results) && results.voters === phones.length;
  const vote = (index: number): Promise<boolean> =>
    election.cast(phones[index] as Client, choose?.(index) ?? election.option(index));

  const meter = bench.meter(deployment, 'voting');
  const { timings, finalAt } = await meter.during(async () => ({
    timings: await onSchedule(phones.length, ms, vote),
    finalAt: await untilAllHear([display, ...phones], 'results', isFinal),
  }));
  display.onResults = undefined;

  return {
    ...latencies('acknowledgement', timings.latencies),
    ...latencies('vote to display', delaysUntilShown(timings.dueTimes, sightings)),
    'last vote to last phone': [finalAt - (timings.dueTimes.at(-1) as number), 'ms'],
    'votes sent again': [election.retries, ''],
    ...meter.readings(phones.length),
  };
}
