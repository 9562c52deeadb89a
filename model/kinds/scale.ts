import { z } from 'zod';
import { type KindResults, LIMITS } from '../index.ts';
import { invalid } from '../input/parse.ts';
import { textOrEmpty } from '../input/text.ts';
import type { PollKind } from './kind.ts';

const MAX_STARS = 10;
const end = z.int().min(-1_000_000).max(1_000_000).optional();
const counterOf = (value: number): string => `at${value}`;

/** The value of the nth lowest ballot, counted from 1. */
function nth(histogram: KindResults['scale']['histogram'], place: number): number {
  let seen = 0;
  for (const { value, count } of histogram) {
    seen += count;
    if (seen >= place) return value;
  }
  return Number.NaN;
}

export const scale: PollKind<'scale'> = {
  fields: z.object({
    min: end,
    max: end,
    minLabel: textOrEmpty(LIMITS.scaleLabel).optional(),
    maxLabel: textOrEmpty(LIMITS.scaleLabel).optional(),
    style: z.enum(['numbers', 'stars']).optional(),
  }),

  define({ min = 1, max = 5, minLabel = '', maxLabel = '', style = 'numbers' }) {
    if (max <= min) throw invalid('max', `Must be above min, which is ${min}`);
    if (max - min >= LIMITS.scalePoints) throw invalid('max', `A scale has at most ${LIMITS.scalePoints} points`);
    if (style === 'stars' && (min !== 1 || max > MAX_STARS)) {
      throw invalid('style', `Stars run from 1 to at most ${MAX_STARS}`);
    }
    return { min, max, minLabel, maxLabel, style };
  },

  describe: ({ settings }) => settings,
  meaning: ({ settings: { min, max } }) => [min, max],
  correctable: ['minLabel', 'maxLabel'],

  parse({ settings: { min, max } }, input) {
    if (typeof input !== 'number' || !Number.isInteger(input) || input < min || input > max) {
      throw invalid('answer', `Must be a whole number from ${min} to ${max}`);
    }
    // JSON can carry -0, which is not deeply equal to 0.
    return input + 0;
  },

  count: (_poll, answer) => [[counterOf(answer), 1]],

  present({ settings: { min, max } }, counters) {
    const values = Array.from({ length: max - min + 1 }, (_, index) => min + index);
    const histogram = values.map((value) => ({ value, count: counters[counterOf(value)] ?? 0 }));
    const total = histogram.reduce((sum, { count }) => sum + count, 0);
    if (total === 0) return { histogram, mean: null, median: null };
    return {
      histogram,
      mean: histogram.reduce((sum, { value, count }) => sum + value * count, 0) / total,
      median: (nth(histogram, Math.ceil(total / 2)) + nth(histogram, Math.floor(total / 2) + 1)) / 2,
    };
  },
};
