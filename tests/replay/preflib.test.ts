import { expect, it } from 'vitest';
import { parsePreflib } from '../../tools/replay/preflib.ts';

const OLDER = '3\n1,Ash \n2,Birch, silver\n3,Cedar\n7,7,3\n4,2,1,3\n2,3,{1,2}\n1,{1,3},2\n';
const NAMES = '# ALTERNATIVE NAME 1: Ash\n# ALTERNATIVE NAME 2: Birch, silver\n# ALTERNATIVE NAME 3: Cedar\n';
const NEWER = `# NUMBER ALTERNATIVES: 3\n# NUMBER VOTERS: 7\n${NAMES}4: 2, 1, 3\n2: 3, {1, 2}\n1: {1,3},2\n`;
const parse = (text: string, name = 'trees.toi') => parsePreflib(Buffer.from(text), name);

it.each([
  ['the older layout', OLDER],
  ['the newer layout', NEWER],
  ['a file saved on Windows', `\ufeff${NEWER.replaceAll('\n', '\r\n\r\n')}`],
])('reads %s, and ends a ranking before its first tie', (_, text) => {
  expect(parse(text)).toEqual({
    type: 'ranked',
    candidates: ['Ash', 'Birch, silver', 'Cedar'],
    rows: [
      { voters: 4, choices: [1, 0, 2] },
      { voters: 2, choices: [2] },
      { voters: 1, choices: [] },
    ],
  });
});

it('takes the first category as the approved one', () => {
  const { type, rows } = parse(
    `# DATA TYPE: cat\n# NUMBER ALTERNATIVES: 3\n${NAMES}2: {1,3},2\n1: {},{1,2,3}`,
    'a.txt',
  );
  expect([type, rows.map((row) => row.choices)]).toEqual(['approval', [[0, 2], []]]);
});

it.each([
  [OLDER.replace('4,2,1,3', '4,2,9'), 'line 6: no candidate 9'],
  [OLDER.replace('4,2,1,3', '4,2,2'), 'line 6: candidate 2 is listed twice'],
  [OLDER.replace('4,2,1,3', '4,2 1'), "line 6: expected a candidate's number"],
  [OLDER.replace('{1,2}', '{1,2'), 'line 7: a brace'],
  [OLDER.replace('3,Cedar\n', ''), 'line 4: expected "3,name"'],
  [NEWER.replace('4: 2', 'four: 2'), 'line 6: expected a number of voters'],
  [NEWER.replace('1: {1,3},2\n', ''), 'line 2: 7 voters are announced, but the ballots add up to 6'],
  ['', 'line 1: the file is empty'],
])('names the line of a fault (%#)', (text, message) => {
  expect(() => parse(text)).toThrow(message);
});

it('refuses another encoding, and another type', () => {
  expect(() => parsePreflib(Buffer.from(OLDER.replace('Cedar', 'Cèdre'), 'latin1'), 'a.toi')).toThrow(/line 4.*UTF-8/);
  expect(() => parse(OLDER, 'trees.wmd')).toThrow('must be one of');
});
