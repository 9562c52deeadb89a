import { CEILINGS, tuneCeiling } from '../baselines/bare-storage.ts';
import { enterBaseline, tunePool } from '../baselines/contenders.ts';
import { RECIPES } from '../baselines/recipe.ts';
import type { Bench, Scenario } from '../bench.ts';
import { type Contender, PEAK_MS, PEAK_VOTERS, WORKLOADS } from '../load/peak.ts';
import { openVenue } from '../load/venue.ts';
import type { Readings } from '../measure/sheet.ts';
import { atLeast } from '../measure/target.ts';
import { BARE, TALLYROOM, tallyroomUnderTest } from '../servers/deployment.ts';

/** Each measures one contender at one workload, for about `ms`. */
type Heats = Map<string, (ms: number) => Promise<Readings>>;

async function enterRivals(bench: Bench, voters: number): Promise<Contender[]> {
  const rivals = await Promise.all([...RECIPES, BARE as typeof BARE].map((name) => enterBaseline(bench, name, voters)));
  for (const rival of rivals) {
    const { name } = rival.venue.deployment;
    if (name !== BARE) bench.record(`tuning: ${name}`, { 'pool size': [await tunePool(bench, rival), ''] });
  }
  return rivals;
}

async function arrangeHeats(bench: Bench): Promise<Heats> {
  const { remote } = bench.options;
  const venue = await openVenue(bench, await tallyroomUnderTest(bench));
  const phones = await venue.join(bench.count(PEAK_VOTERS));
  const contenders = [{ venue, phones }, ...(remote ? [] : await enterRivals(bench, phones.length))];
  const heats: Heats = new Map();
  for (const [workload, measure] of WORKLOADS) {
    for (const contender of contenders) {
      heats.set(`${workload}: ${contender.venue.deployment.name}`, (ms) => measure(bench, contender, ms));
    }
    const ceiling = CEILINGS[workload];
    if (!remote) heats.set(`${workload}: ${ceiling.name}`, await tuneCeiling(bench, ceiling, await venue.draft()));
  }
  return heats;
}

export const throughput: Scenario = {
  summary: 'Peak votes a second from 1,000 voters on one poll, beside two recipes and two ceilings',
  remote: true,

  async run(bench) {
    const heats = await arrangeHeats(bench);
    // Contenders take turns within each run, so that a slow minute on the machine falls on all of them.
    async function compare(ms: number): Promise<void> {
      for (const [subject, measure] of heats) bench.record(subject, await measure(ms));
    }
    const ms = bench.ms(PEAK_MS);
    await bench.repeat(
      () => compare(ms),
      () => compare(ms / 2),
    );
  },

  targets: (median) =>
    WORKLOADS.flatMap(([workload]) => {
      const rate = (name: string): number => median(`${workload}: ${name}`, 'rate');
      const storage = rate(CEILINGS[workload].name);
      const overRecipe = rate(TALLYROOM) / Math.max(...RECIPES.map(rate));
      const ofCeiling = rate(TALLYROOM) / Math.min(rate(BARE), storage);
      return [
        atLeast(`${workload}, times the faster recipe (floor)`, overRecipe, 3),
        atLeast(`${workload}, times the faster recipe`, overRecipe, 5),
        atLeast(`${workload}, times the faster recipe (goal)`, overRecipe, 10),
        atLeast(`${workload}, share of bare storage (floor)`, rate(TALLYROOM) / storage, 1 / 3),
        atLeast(`${workload}, share of the lower ceiling`, ofCeiling, 0.5),
        atLeast(`${workload}, share of the lower ceiling (goal)`, ofCeiling, 0.8),
      ];
    }),
};
