import { z } from 'zod';
import { LIMITS } from '../index.ts';
import type { PollKind } from './kind.ts';
import { checkMaxChoices, countsByOption, idsOf, labelsOf, optionLabels, parseOptionSet } from './options.ts';

export const choice: PollKind<'choice'> = {
  fields: z.object({ options: optionLabels(LIMITS.options), maxChoices: z.int().min(1).optional() }),
  define: ({ maxChoices = 1 }, options) => ({ maxChoices: checkMaxChoices(maxChoices, options) }),
  describe: ({ options, settings }) => ({ options: labelsOf(options), ...settings }),
  meaning: ({ options, settings }) => [idsOf(options), settings.maxChoices],
  parse: ({ options, settings }, input) => parseOptionSet(options, settings.maxChoices, input),
  count: (_poll, answer) => answer.map((id) => [id, 1]),
  present: ({ options }, counters) => ({ counts: countsByOption(options, counters) }),
};
