import type { Bench } from '../bench.ts';
import type { Election } from '../load/election.ts';
import { type Contender, rate, rush } from '../load/peak.ts';
import { openVenue } from '../load/venue.ts';
import { startBaseline } from '../servers/deployment.ts';
import type { BaselineName } from './recipe.ts';
import { fastest } from './sweep.ts';

/** The largest goes first, and so opens the connections for the rest. */
const POOL_SIZES = [64, 32, 16, 8, 4, 2, 1];
const TRIAL_MS = 700;

export async function enterBaseline(bench: Bench, name: BaselineName, voters: number): Promise<Contender> {
  const venue = await openVenue(bench, await startBaseline(bench, name));
  const phones = await venue.join(voters);

  // Filling a poll vote by vote would take a recipe longer than the measurement.
  async function fill(election: Election): Promise<void> {
    const ballots = phones.map((phone, index) => {
      const choice = election.option(index);
      election.seeded(phone, choice);
      return [(phone.auth as { voter: string }).voter, (choice.answer as string[])[0]];
    });
    await venue.host.send('PUT', `/polls/${election.poll.id}/ballots`, ballots);
  }
  return { venue, phones, fill };
}

/** Leaves a recipe at the pool size with which it takes first votes fastest, and returns that size. */
export async function tunePool(bench: Bench, { venue, phones }: Contender): Promise<number> {
  const setPool = (size: number): Promise<unknown> => venue.host.send('PUT', '/pool', { size });
  const sizes = POOL_SIZES.filter((size) => size === 1 || size <= phones.length / 4);
  const best = await fastest(sizes, async (size) => {
    await setPool(size);
    const election = await venue.open();
    const trial = await rush(election, phones, 1, bench.ms(TRIAL_MS));
    await election.audit();
    return rate(trial);
  });
  await setPool(best);
  return best;
}
