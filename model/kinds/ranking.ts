import { z } from 'zod';
import { type Counts, LIMITS } from '../index.ts';
import type { PollKind } from './kind.ts';
import { countsByOption, idsOf, labelsOf, optionLabels, parseOptionList } from './options.ts';
import { instantRunoff } from './runoff.ts';

const above = (a: string, b: string): string => `${a}>${b}`;

export const ranking: PollKind<'ranking'> = {
  fields: z.object({ options: optionLabels(LIMITS.rankingOptions) }),
  define: () => ({}),
  describe: ({ options }) => ({ options: labelsOf(options) }),
  meaning: ({ options }) => idsOf(options),
  parse: ({ options }, input) => parseOptionList(options, options.length, input),

  *count({ options }, answer) {
    const below = new Set(idsOf(options));
    for (const id of answer) {
      below.delete(id);
      // An option's Borda points are the number of options below it.
      yield [id, below.size];
      for (const other of below) yield [above(id, other), 1];
    }
  },

  present({ options }, counters) {
    const ids = idsOf(options);
    const rivals = (id: string): string[] => ids.filter((other) => other !== id);
    const prefer = (a: string, b: string): number => counters[above(a, b)] ?? 0;
    const row = (a: string): Counts => Object.fromEntries(rivals(a).map((b) => [b, prefer(a, b)]));
    return {
      borda: countsByOption(options, counters),
      pairwise: Object.fromEntries(ids.map((id) => [id, row(id)])),
      condorcet: ids.find((a) => rivals(a).every((b) => prefer(a, b) > prefer(b, a))) ?? null,
    };
  },

  conclude: ({ options }, answers) => ({ runoff: instantRunoff(idsOf(options), answers) }),
};
