import type { Bench } from '../bench.ts';
import type { Median } from '../measure/sheet.ts';
import { atMost, type Target } from '../measure/target.ts';
import { TALLYROOM, tallyroomUnderTest } from '../servers/deployment.ts';
import type { Client } from './client.ts';
import { openVenue, type Venue } from './venue.ts';

export const STADIUM_VOTERS = 10_000;
const VOTING_MS = 10_000;
export const WARM_UP_SHARE = 0.2;

export interface Round {
  venue: Venue;
  phones: Client[];
  ms: number;
}

/** Connects a stadium's voters once, and has them play one round in each run. A part of them warms the server up. */
export async function inFullHouse(
  bench: Bench,
  play: (round: Round) => Promise<void>,
  prepare?: (phones: Client[]) => Promise<unknown>,
): Promise<void> {
  const venue = await openVenue(bench, await tallyroomUnderTest(bench));
  const phones = await venue.join(bench.count(STADIUM_VOTERS));
  await prepare?.(phones);
  const ms = bench.ms(VOTING_MS);
  await bench.repeat(
    () => play({ venue, phones, ms }),
    () => play({ venue, phones: phones.slice(0, Math.ceil(phones.length * WARM_UP_SHARE)), ms: ms * WARM_UP_SHARE }),
  );
}

export function fullHouseTargets(median: Median): Target[] {
  return [
    atMost('acknowledgement p99, ms', median(TALLYROOM, 'acknowledgement p99'), 250),
    atMost('vote to display p99, ms', median(TALLYROOM, 'vote to display p99'), 150),
    atMost('last vote to last phone, ms', median(TALLYROOM, 'last vote to last phone'), 2000),
  ];
}
