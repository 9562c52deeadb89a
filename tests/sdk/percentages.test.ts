import fc from 'fast-check';
import { expect, it } from 'vitest';
import { percentages, roundMean } from '../../model/index.ts';

const texts = (...given: Parameters<typeof percentages>): string[] => percentages(...given).map(({ text }) => text);

it('shows no false unanimity, zero or tie', () => {
  expect(texts([200, 1, 0], 201)).toEqual(['99.5%', '0.5%', '0%']);
  expect(texts([101, 100], 201)).toEqual(['50.2%', '49.8%']);
  expect(texts([49_999, 1], 50_000)).toEqual(['99.998%', '0.002%']);
  expect(texts([334, 333, 333], 1000)).toEqual(['33.4%', '33.3%', '33.3%']);
});

it('does not show a majority, or a count just short of one, as half', () => {
  expect(texts([101, 60, 40], 201)).toEqual(['50.2%', '29.9%', '19.9%']);
  expect(texts([100], 201)).toEqual(['49.8%']);
});

it('keeps to whole percents where they mislead nobody', () => {
  expect(texts([2, 1], 3)).toEqual(['67%', '33%']);
  expect(texts([100, 100, 0], 200)).toEqual(['50%', '50%', '0%']);
  expect(texts([19], 19)).toEqual(['100%']);
  expect(texts([0, 0], 0)).toEqual(['0%', '0%']);
});

it('writes in the language, and with the decimals, that are asked for', () => {
  expect(texts([200], 201, { locale: 'de' })).toEqual(['99,5\u00a0%']);
  expect(percentages([2], 3, { decimals: 1 })).toEqual([{ value: 66.7, text: '66.7%' }]);
});

it('orders any counts as they are ordered, among themselves and against none, half and all', () => {
  const polls = fc.oneof(fc.integer({ min: 1, max: 500 }), fc.integer({ min: 1, max: 10_000_000 })).chain((whole) => {
    const near = fc
      .tuple(fc.constantFrom(0, 1 / 3, 1 / 2, 1), fc.integer({ min: -2, max: 2 }))
      .map(([share, off]) => Math.min(whole, Math.max(0, Math.round(share * whole) + off)));
    return fc.tuple(fc.array(fc.oneof(near, fc.nat(whole)), { maxLength: 8 }), fc.constant(whole));
  });
  const property = fc.property(polls, ([counts, whole]) => {
    const shown = percentages(counts, whole).map(({ value, text }, index) => {
      const count = counts[index] as number;
      expect(text).toBe(`${value}%`);
      expect(Math.abs(value - (100 * count) / whole)).toBeLessThan(0.500001);
      return { count, value };
    });
    const marks = [0, 50, 100].map((value) => ({ count: (whole * value) / 100, value }));
    for (const a of shown) {
      for (const b of [...shown, ...marks]) expect(Math.sign(a.value - b.value)).toBe(Math.sign(a.count - b.count));
    }
  });
  fc.assert(property, { seed: 201, numRuns: 500 });
});

it('rounds a mean to a whole number only when it is one', () => {
  expect([10 / 3, 4.5, 5, 2499 / 500, -1 / 3000].map(roundMean)).toEqual([3.33, 4.5, 5, 4.998, -0.0003]);
});
