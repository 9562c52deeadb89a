import { z } from 'zod';
import { invalid } from '../input/parse.ts';
import { storedText } from '../input/text.ts';
import { type Counters, defineKind, type Figure } from './kind.ts';
import { pointSettings, pointsForRight } from './points.ts';

const UNIT_LENGTH = 20;
const optional = z.number().nullable().default(null);
const range = z.object({ from: z.number(), to: z.number() });
const bins = z.array(range.extend({ count: z.int() }));

type Range = z.infer<typeof range>;
type Ends = { min: number | null; max: number | null };
type Key = { correct?: number | null; tolerance?: number | null };

// Arithmetic is on numbers as people wrote them, in decimals. In binary, 0.1 + 0.2 is not 0.3.

/** `digits` times ten to the power of `exponent`. */
type Decimal = [digits: bigint, exponent: number];

function toDecimal(value: number): Decimal {
  const [mantissa = '', power] = value.toExponential().split('e');
  const [whole, fraction = ''] = mantissa.split('.');
  return [BigInt(whole + fraction), Number(power) - fraction.length];
}

function toNumber([digits, exponent]: Decimal): number {
  return Number(`${digits}e${exponent}`);
}

/** The power of ten of the first digit. */
function magnitudeOf(value: number): number {
  return Number(value.toExponential().split('e')[1]);
}

/** How many whole steps of `size` times ten to the power of `unit` lie between 0 and the number, rounded down. */
function stepsTo([digits, exponent]: Decimal, unit: number, size = 1n): bigint {
  const scale = 10n ** BigInt(Math.abs(exponent - unit));
  const [dividend, divisor] = exponent >= unit ? [digits * scale, size] : [digits, size * scale];
  return dividend / divisor - (dividend % divisor < 0n ? 1n : 0n);
}

function add(terms: Decimal[]): Decimal {
  const unit = Math.min(0, ...terms.map(([, exponent]) => exponent));
  return [terms.reduce((sum, term) => sum + stepsTo(term, unit), 0n), unit];
}

function divide([digits, exponent]: Decimal, by: number): number {
  return toNumber([(digits * 10n ** 40n) / BigInt(by), exponent - 40]);
}

function clamp(value: number, { min, max }: Ends = { min: null, max: null }): number {
  return Math.min(Math.max(value, min ?? -Number.MAX_VALUE), max ?? Number.MAX_VALUE);
}

function rightRange({ correct = null, tolerance }: Key): Range | undefined {
  if (correct === null) return undefined;
  const end = (offset: number): number => clamp(toNumber(add([toDecimal(correct), toDecimal(offset)])));
  return { from: end(-(tolerance ?? 0)), to: end(tolerance ?? 0) };
}

function isRight(key: Key, answer: number): boolean {
  const right = rightRange(key);
  return right !== undefined && answer >= right.from && answer <= right.to;
}

// The counters are whole numbers under a bounded set of keys, however many different answers there are. `at19e2`
// counts the answers from 1,900 up to 2,000. `sum-9`, `sum0`, `sum9` and so on each add up nine digits of the answers.

const SUM_DIGITS = 9;
/** All answers beyond this share one counter on each side of 0. */
const FARTHEST = 1e30;

/** The power of ten to which an answer is rounded down for its counter. */
function precisionAt(value: number, { min, max }: Ends): number {
  const magnitude = value === 0 ? -9 : Math.max(-9, magnitudeOf(value));
  // Two digits for everyday sizes, and one for the rest.
  const precisions = [magnitude >= -2 && magnitude < 9 ? magnitude - 1 : magnitude];
  // Years need more.
  if (value >= 1000 && value < 2100) precisions.push(value >= 1900 ? 0 : 1);
  // So does a narrow range, which is cut into at least 100 parts.
  if (min !== null && max !== null) precisions.push(magnitudeOf(clamp(max - min)) - 2);
  return Math.min(...precisions);
}

function bucketOf(answer: number, ends: Ends): string {
  if (Math.abs(answer) >= FARTHEST) return `at${Math.sign(answer)}e30`;
  const precision = precisionAt(answer, ends);
  return `at${stepsTo(toDecimal(answer), precision)}e${precision}`;
}

function* partsOfSum(answer: number): Iterable<[string, number]> {
  const decimal = toDecimal(answer);
  const base = 10n ** BigInt(SUM_DIGITS);
  let unit = Math.floor(decimal[1] / SUM_DIGITS) * SUM_DIGITS;
  for (let rest = stepsTo(decimal, unit); rest !== 0n; rest /= base, unit += SUM_DIGITS) {
    yield [`sum${unit}`, Number(rest % base)];
  }
}

/** So many answers, from `value` to `upTo`. No bin may be narrower than ten to the power of `precision`. */
interface Group {
  value: number;
  upTo: number;
  precision: number;
  count: number;
}

function readCounters(counters: Counters, ends: Ends): { groups: Group[]; sum: Decimal } {
  const groups: Group[] = [];
  const parts: Decimal[] = [];
  for (const [key, count] of Object.entries(counters)) {
    if (key.startsWith('sum')) parts.push([BigInt(count), Number(key.slice('sum'.length))]);
    if (!key.startsWith('at') || count === 0) continue;
    const [digits = '', power] = key.slice('at'.length).split('e');
    const edge = (offset: bigint): number => clamp(toNumber([BigInt(digits) + offset, Number(power)]), ends);
    groups.push({ value: edge(0n), upTo: edge(1n), precision: Number(power), count });
  }
  return { groups, sum: add(parts) };
}

const MOST_BINS = 12;

const countOf = (groups: Group[]): number => groups.reduce((sum, { count }) => sum + count, 0);

const ascending = (groups: Group[]): Group[] => [...groups].sort((a, b) => a.value - b.value);

/** The value of the nth answer among sorted groups, counted from 1. */
function nth(groups: Group[], place: number): number {
  let seen = 0;
  for (const { value, count } of groups) {
    seen += count;
    if (seen >= place) return value;
  }
  return 0;
}

/** Leaves out the wild answers: those over four times as far from the middle as three quarters of all are. */
function withoutOutliers(groups: Group[]): Group[] {
  const total = countOf(groups);
  const middle = nth(groups, Math.ceil(total / 2));
  const distances = ascending(groups.map((group) => ({ ...group, value: Math.abs(group.value - middle) })));
  const others = distances.filter(({ value }) => value > 0);
  // Where most agree exactly, the others set the scale, unless they are wild themselves.
  const usual =
    nth(distances, Math.floor(total * 0.75)) || Math.min(nth(others, countOf(others) / 2), Math.abs(middle) || 1);
  return groups.filter(({ value }) => Math.abs(value - middle) <= 4 * usual);
}

/** The edges of the narrowest round bins, 1, 2 or 5 times a power of ten wide, that hold these sorted groups. */
function roundEdges(groups: Group[], ends: Ends): number[] {
  const [low, high] = [nth(groups, 1), nth(groups, countOf(groups))];
  const precision = groups.reduce((coarsest, group) => Math.max(coarsest, group.precision), -300);
  // A JSON number has about 15 digits, and cannot tell apart edges that need more.
  for (let unit = Math.max(precision, magnitudeOf(Math.max(-low, high) || 1e-300) - 13); ; unit++) {
    for (const size of [1n, 2n, 5n]) {
      const first = stepsTo(toDecimal(low), unit, size);
      const count = Number(stepsTo(toDecimal(high), unit, size) - first) + 1;
      if (count > MOST_BINS) continue;
      const edge = (index: number): number => clamp(toNumber([(first + BigInt(index)) * size, unit]), ends);
      // Answers at `max` belong to the bin that ends there.
      const edges = [...new Set(Array.from({ length: count + 1 }, (_, index) => edge(index)))];
      return edges.length > 1 ? edges : [edge(-1), edge(0)];
    }
  }
}

function summarize(unsorted: Group[], ends: Ends) {
  const groups = ascending(unsorted);
  const total = countOf(groups);
  if (total === 0) return { median: null, histogram: [], outliers: { below: 0, above: 0 } };

  const edges = roundEdges(withoutOutliers(groups), ends);
  const [start, end] = [Math.min(...edges), Math.max(...edges)];
  const below = groups.filter(({ value }) => value < start);
  const beyond = groups.filter(({ value }) => value >= end);
  const above = beyond.some(({ upTo }) => upTo > end) ? beyond : [];
  if (below.length > 0) edges.unshift(nth(below, 1));
  if (above.length > 0) edges.push(above.reduce((highest, { upTo }) => Math.max(highest, upTo), end));

  const histogram = edges.slice(1).map((to, index) => {
    const from = edges[index] as number;
    const isLast = index === edges.length - 2;
    return { from, to, count: countOf(groups.filter(({ value }) => value >= from && (value < to || isLast))) };
  });
  const middle = [Math.ceil(total / 2), Math.floor(total / 2) + 1].map((place) => toDecimal(nth(groups, place)));
  return { median: divide(add(middle), 2), histogram, outliers: { below: countOf(below), above: countOf(above) } };
}

/** An answer is any finite number from `min` to `max`. */
export const number = defineKind({
  names: ['Number', 'Estimate', 'Numeric'],
  maxOptions: 0,
  settings: {
    min: { schema: optional, heading: 'Min', label: 'Lowest answer', hint: 'Optional.', afterVotes: 'fixed' },
    max: { schema: optional, heading: 'Max', label: 'Highest answer', hint: 'Optional.', afterVotes: 'fixed' },
    unit: {
      schema: storedText(UNIT_LENGTH).default(''),
      heading: 'Unit',
      label: 'Unit',
      hint: 'Optional, such as “km”.',
      afterVotes: 'corrected',
    },
    correct: {
      schema: optional,
      shown: z.number().nullable().optional(),
      heading: 'Correct',
      label: 'Right answer',
      hint: 'Optional. With one, people win points as in a quiz.',
      afterVotes: 'corrected',
      secret: true,
    },
    tolerance: {
      schema: optional,
      shown: z.number().nullable().optional(),
      heading: 'Tolerance',
      label: 'Tolerance',
      hint: 'How far off an answer may be, and still be right.',
      afterVotes: 'corrected',
      secret: true,
    },
    ...pointSettings,
  },
  results: {
    mean: z.number().nullable(),
    median: z.number().nullable().describe('Exact once closed. Until then, that of the answers rounded down'),
    histogram: bins.describe('In order. A bin holds answers from `from` to below `to`, and the last one `to` as well'),
    outliers: z
      .object({ below: z.int(), above: z.int() })
      .describe('Answers far from the rest. Where there are any, they have the first or the last bin to themselves'),
    right: z.int().optional().describe('With a right answer: how many voters were within the tolerance'),
    rightRange: range.optional().describe('With a right answer: the lowest and the highest that count as right'),
  },

  check({ min, max, correct, tolerance }) {
    if (min !== null && max !== null && max <= min) throw invalid('max', `Must be above the lowest answer, ${min}`);
    if (correct !== null && clamp(correct, { min, max }) !== correct) {
      throw invalid('correct', 'Must be between the lowest and the highest answer');
    }
    if (tolerance !== null && tolerance < 0) throw invalid('tolerance', 'Must be at least 0');
  },

  parse({ settings: { min, max } }, input) {
    if (typeof input !== 'number' || !Number.isFinite(input)) throw invalid('answer', 'Must be a number');
    if (min !== null && input < min) throw invalid('answer', `Must be at least ${min}`);
    if (max !== null && input > max) throw invalid('answer', `Must be at most ${max}`);
    // JSON can carry -0, which is not deeply equal to 0.
    return input + 0;
  },

  *count({ settings }, answer) {
    yield [bucketOf(answer, settings), 1];
    yield* partsOfSum(answer);
    if (isRight(settings, answer)) yield ['right', 1];
  },

  present({ settings }, counters) {
    const { groups, sum } = readCounters(counters, settings);
    const summary = summarize(groups, settings);
    const [first, last] = [summary.histogram[0], summary.histogram.at(-1)];
    if (first && counters['at-1e30']) first.from = clamp(-Infinity, settings);
    if (last && counters.at1e30) last.to = clamp(Infinity, settings);
    const right = rightRange(settings);
    return {
      ...summary,
      mean: groups.length > 0 ? divide(sum, countOf(groups)) : null,
      ...(right && { right: counters.right ?? 0, rightRange: right }),
    };
  },

  conclude({ settings }, answers) {
    // Whole numbers get bins that are at least 1 wide, and so on for each further decimal.
    const precision = answers.reduce((finest, { answer }) => Math.min(finest, toDecimal(answer)[1]), 0);
    const groups = answers.map(({ answer, ballots }) => ({ value: answer, upTo: answer, precision, count: ballots }));
    return summarize(groups, settings);
  },

  points: (poll, answer, elapsedMs) => (isRight(poll.settings, answer) ? pointsForRight(poll, elapsedMs) : 0),

  sheet: {
    figures({ settings }, { histogram, mean, median, right }) {
      const votes = histogram.map(({ from, to, count }, index): Figure => {
        const answer = `${from} to ${index < histogram.length - 1 ? 'under ' : ''}${to}`;
        return { measure: 'votes', answer, value: count, outOf: 'voters' };
      });
      const averages = [
        { measure: 'mean', value: mean },
        { measure: 'median', value: median },
      ];
      if (right === undefined) return [...votes, ...averages];
      return [
        ...votes,
        ...averages,
        { measure: 'right value', value: settings.correct ?? null },
        { measure: 'tolerance', value: settings.tolerance ?? 0 },
        { measure: 'right answers', value: right, outOf: 'voters' },
      ];
    },
    example: { title: 'How long is a marathon?', min: 0, unit: 'km', correct: 42.2, tolerance: 0.5 },
  },
  demo: {
    poll: { title: 'How far did you travel to be here?', min: 0, unit: 'km' },
    answer({ settings }, pick) {
      const share = pick([0.3, 0.4, 0.2, 0.5, 0.1, 0.6, 0.7, 0.9, 0.8]) - pick([0, 0.03, 0.05, 0.08]);
      const low = settings.min ?? (settings.max ?? 100) - 100;
      return clamp(Number((low * (1 - share) + (settings.max ?? low + 100) * share).toPrecision(6)), settings);
    },
  },
});
