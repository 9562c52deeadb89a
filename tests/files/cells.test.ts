import { expect, it } from 'vitest';
import { z } from 'zod';
import type { Setting } from '../../model/kinds/kind.ts';
import { readSetting } from '../../server/files/import/cells.ts';
import { pollsTable } from '../../server/files/sheets/poll-columns.ts';

const decimal = z.number().nullable().default(null);
const read = (schema: z.ZodType, text: string) => readSetting('min', { schema } as Setting, { text }, () => []);

it.each([
  ['2,5', 2.5],
  ['−0.125', -0.125],
  ['.5', 0.5],
  ['1234.567', 1234.567],
  ['1,234.5', 1234.5],
  ['1.234,567', 1234.567],
  ['1\u202f234,5', 1234.5],
  ['1,234,567', 1_234_567],
  ['1.234E-07', 1.234e-7],
])('reads %s for a setting that takes decimals', (text, value) => {
  expect(read(decimal, text)).toBe(value);
});

it.each([
  [decimal, '1,234', '"1,234" is ambiguous: the mark may separate thousands or decimals. Write 1234 or 1,2340'],
  [decimal, '1,234,5', 'is not a number'],
  [decimal, '5 km', 'is not a number'],
  [decimal, '1e999', 'is not a number'],
  [z.int().default(1), '2,5', 'is not a whole number'],
])('refuses what the setting cannot be sure of (%#)', (schema, text, message) => {
  expect(() => read(schema, text)).toThrow(message);
});

it('exports decimals so that an import reads them back', () => {
  for (const min of [3.125, -1.005, 1234, 1e-9]) {
    const cell = pollsTable([]).cells({ min } as never)[pollsTable([]).headings.indexOf('Min')];
    expect(read(decimal, String(cell))).toBe(min);
  }
});

it('keeps the exported columns in their places', () => {
  expect(pollsTable([]).headings.slice(0, 19).join()).toBe(
    'Title,Kind,Option 1,Option 2,Correct,Max choices,Results,Allow change,Seconds,Points,Speed points,Min,Max,' +
      'Min label,Max label,Style,Max words,Moderation,Audience items',
  );
});
