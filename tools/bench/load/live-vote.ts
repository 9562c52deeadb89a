import type { Results } from '../../../model/index.ts';
import type { Bench } from '../bench.ts';
import { latencies, type Readings } from '../measure/sheet.ts';
import { delaysUntilShown, type Sighting } from '../measure/statistics.ts';
import { type Client, payloadOf } from './client.ts';
import { untilAllHear } from './crowd.ts';
import type { Election } from './election.ts';
import type { Choice } from './ledger.ts';
import { onSchedule, type Timings } from './pace.ts';
import type { Venue } from './venue.ts';

export interface LiveVote {
  venue: Venue;
  election: Election;
  phones: Client[];
  ms: number;
  /** By default, the options in turn. */
  choose?(index: number): Choice;
}

export interface Voting extends Timings {
  /** When the last screen had the final results. */
  finalAt: number;
  retries: number;
}

/** A list that grows with each of a poll's results that a screen gets, until its `onResults` is replaced. */
export function recordSightings(screen: Client, poll: string): Sighting[] {
  const sightings: Sighting[] = [];
  screen.onResults = (frame) => {
    const results = payloadOf<Results>(frame);
    if (results.poll === poll) sightings.push({ at: frame.at, voters: results.voters });
  };
  return sightings;
}

export function votingReadings(voting: Voting, onDisplay: Sighting[]): Readings {
  return {
    ...latencies('acknowledgement', voting.latencies),
    ...latencies('vote to display', delaysUntilShown(voting.dueTimes, onDisplay)),
    'last vote to last phone': [voting.finalAt - voting.dueTimes.reduce((a, b) => Math.max(a, b)), 'ms'],
    'votes sent again': [voting.retries, ''],
  };
}

/** Each phone casts its first vote, on a fixed schedule, while the display and the phones follow the results. */
export async function liveVote(bench: Bench, { venue, election, phones, ms, choose }: LiveVote): Promise<Readings> {
  const { display, deployment } = venue;
  const { id } = election.poll;
  const isThisPoll = (results: Results): boolean => results.poll === id;
  await untilAllHear([display, ...phones], 'results', isThisPoll);

  const sightings = recordSightings(display, id);
  const isFinal = (results: Results): boolean => isThisPoll(results) && results.voters === phones.length;
  const vote = (index: number): Promise<boolean> =>
    election.cast(phones[index] as Client, choose?.(index) ?? election.option(index));

  const meter = bench.meter(deployment, 'voting');
  const voting = await meter.during(async () => ({
    ...(await onSchedule(phones.length, ms, vote)),
    finalAt: await untilAllHear([display, ...phones], 'results', isFinal),
    retries: election.retries,
  }));
  display.onResults = undefined;

  return { ...votingReadings(voting, sightings), ...meter.readings(phones.length) };
}
