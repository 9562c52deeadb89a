import fc from 'fast-check';
import { expect, it } from 'vitest';
import { readNumber } from '../../web/kinds/number/read-number.ts';
import { writePlainly } from '../../web/kinds/number/write-number.ts';

it.each([
  ['en', ' 12.5 ', [12.5]],
  ['en', '12,5', [12.5]],
  ['en', '2.125', [2.125]],
  ['en', '1,234', [1.234, 1234]],
  ['en', '0,125', [0.125]],
  ['en', '1,234.5', [1234.5]],
  ['en', '1,234,567', [1_234_567]],
  ['en', '.5', [0.5]],
  ['en', '-0', [0]],
  ['en', '6e23', [6e23]],
  ['en', '12 km', [12]],
  ['en-IN', '12,34,567.5', [1_234_567.5]],
  ['de', '1,234', [1.234]],
  ['de', '1.234', [1.234, 1234]],
  ['de', '−1.234,5', [-1234.5]],
  ['de-CH', '1’234.5', [1234.5]],
  ['fr', '1\u202f234,5', [1234.5]],
  ['ar-EG', '\u061c-١٬٢٣٤٫٥', [-1234.5]],
  ['ar-EG', '۱۲،۵', [12.5]],
  ['ja', '－１２．５', [-12.5]],
])('reads a voter in %s who types %j as %j', (locale, typed, readings) => {
  expect(readNumber(typed, [locale], 'km')).toEqual(readings);
});

it.each([
  '',
  '-',
  '.',
  'ten',
  '1e',
  '1e999',
  '0x10',
  '10²',
  '1/2',
  '1-2',
  '1 2',
  '1.2.3',
  '1,23,4',
  '1.5,000',
  '12 m',
  '5k',
])('finds no number in %j', (typed) => expect(readNumber(typed, ['en'], 'km')).toEqual([]));

it('asks an Italian, who reads the page in English, what 1.234 means', () => {
  expect(readNumber('1.234', ['en', 'it'])).toEqual([1.234, 1234]);
});

it('works in a browser whose language is no language', () => {
  expect([readNumber('12,5', ['en', 'C']), readNumber('1.234', ['en', 'C'])]).toEqual([[12.5], [1.234, 1234]]);
});

it('reads back, in one way only, every number that it writes into the field', () => {
  const locales = fc.constantFrom('en', 'de', 'de-CH', 'fr', 'es-MX', 'pt-BR', 'ar', 'ar-EG', 'ja', 'zh');
  const values = fc.oneof(
    fc.double({ noNaN: true, noDefaultInfinity: true }).map((value) => value + 0),
    fc.integer({ min: -2e6, max: 2e6 }).map((thousandths) => thousandths / 1000),
  );
  const property = fc.property(locales, values, (locale, value) => {
    expect(readNumber(writePlainly({ locale }, value), ['en', 'de'])).toEqual([value]);
  });
  fc.assert(property, { seed: 1234, numRuns: 500 });
});
