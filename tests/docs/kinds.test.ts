import { expect, it } from 'vitest';
import { KINDS } from '../../model/kinds/index.ts';
import { moderation } from '../../model/kinds/moderation.ts';
import { COMMON_SETTINGS } from '../../model/polls.ts';
import { codeIn, keysOf, namesIn, rowsOf } from './pages.ts';

const SETTINGS = [['all', { settings: COMMON_SETTINGS }], ...Object.entries(KINDS)].flatMap(([kind, { settings }]) =>
  Object.entries(settings).map(([name, setting]) => ({ kind, name, ...setting })),
);

function defaultOf(schema): string {
  const { success, data } = schema.safeParse(undefined);
  if (!success) return 'required';
  return data === undefined ? 'depends' : `\`${JSON.stringify(data)}\``;
}

it('describes every kind to hosts', () => {
  expect(namesIn(rowsOf('host/kinds.md', 'Kind'), 'Kind')).toEqual(keysOf(KINDS));
});

it("lists every kind's settings, with their defaults and whether they can change after a vote", () => {
  const stated = rowsOf('developer/polls.md', 'Setting').flatMap((row) =>
    row.Kinds.replaceAll('`', '')
      .split(', ')
      .flatMap((kind) => codeIn(row.Setting).map((name) => `${kind} ${name} ${row.Default} ${row['After a vote']}`)),
  );
  const actual = SETTINGS.map(
    ({ kind, name, schema, afterVotes }) => `${kind} ${name} ${defaultOf(schema)} ${afterVotes}`,
  );
  expect(stated.sort()).toEqual(actual.sort());
});

it("names every field of every kind's results", () => {
  const rows = rowsOf('developer/polls.md', 'Kind');
  expect(namesIn(rows, 'Kind')).toEqual(keysOf(KINDS));
  for (const { Kind, Results } of rows) {
    const names = codeIn(Results).filter((code) => /^\w+$/.test(code));
    expect(names.sort(), Kind).toEqual(keysOf(KINDS[codeIn(Kind)[0]].results));
  }
});

it("uses the editor's words for results and moderation", () => {
  const stated = rowsOf('host/kinds.md', 'Setting').map((row) => [codeIn(row.Setting)[0], row['In the editor']]);
  expect(Object.fromEntries(stated)).toEqual({ ...COMMON_SETTINGS.results.choices, ...moderation.choices });
});

it("has a column to import each kind's settings", () => {
  const rows = rowsOf('host/import-export.md', 'Column', 'For');
  const isListed = ({ kind, heading }) =>
    rows.some(({ Column, For }) => Column.split(', ').includes(heading) && For.split(', ').includes(kind));
  expect(SETTINGS.filter((setting) => !isListed(setting)).map(({ kind, name }) => `${kind} ${name}`)).toEqual([]);
  const kindRow = rows.filter(({ Column }) => Column.startsWith('Kind'));
  expect(namesIn(kindRow, 'Holds')).toEqual(keysOf(KINDS));
});
