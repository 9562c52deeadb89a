import fc from 'fast-check';
import { z } from 'zod';

const AWKWARD_TEXT = [
  '',
  ' ',
  '\0',
  'a\0b',
  '\ud800',
  '__proto__',
  'constructor',
  'toString',
  '$where',
  'a.b',
  'a:b',
  'a/b',
];
const NUMERALS = ['-1', '0', '1e999', 'NaN', '9'.repeat(30), `${'9'.repeat(30)}:x`, '1:\0'];
const nested = (depth) => JSON.parse(`${'['.repeat(depth)}${']'.repeat(depth)}`);

export const junkText = fc.oneof(
  fc.constantFrom(...AWKWARD_TEXT, ...NUMERALS, '%', '.*(', 'x'.repeat(3000)),
  fc.string({ unit: 'binary' }),
);

export const junk = fc.oneof(
  junkText,
  fc.constantFrom(
    null,
    true,
    0,
    -1,
    0.5,
    2 ** 53,
    1e308,
    [],
    {},
    [null],
    [[]],
    { $ne: null },
    { $gt: '' },
    nested(200),
  ),
  fc.constantFrom({ toString: 1, valueOf: 1 }, { length: 1e9 }, JSON.parse('{"__proto__":{"ok":true}}')),
  fc.array(junkText, { maxLength: 3 }),
  fc.jsonValue({ maxDepth: 2 }),
);

/** The names of the fields of a schema, at any depth. */
export function fieldsOf(schema): string[] {
  const names = new Set(['unknown']);
  JSON.stringify(schema && z.toJSONSchema(schema, { io: 'input', unrepresentable: 'any' }), (key, value) => {
    if (key === 'properties') for (const name of Object.keys(value)) names.add(name);
    return value;
  });
  return [...names];
}

/** Junk as a whole or, to get past the first check, a good example with one field spoilt. */
export function spoilt(schema, example = {}) {
  const field = fc.constantFrom(...fieldsOf(schema), ...Object.keys(example));
  const oneField = fc.tuple(field, junk).map(([name, value]) => ({ ...example, [name]: value }));
  return fc.oneof({ arbitrary: junk, weight: 1 }, { arbitrary: oneField, weight: 4 });
}

/** FUZZ_SEED and FUZZ_RUNS explore further. */
export function check(arbitrary, predicate, runs = 25) {
  const { FUZZ_SEED = 6, FUZZ_RUNS = runs } = process.env;
  return fc.assert(fc.asyncProperty(arbitrary, predicate), {
    seed: Number(FUZZ_SEED),
    numRuns: Number(FUZZ_RUNS),
    endOnFailure: true,
  });
}
