import { createHostApi } from 'tallyroom-client';
import { expect, it } from 'vitest';
import { writeXlsx } from '../../server/files/sheets/write/xlsx.ts';
import { createRoom, optionIds } from '../support/api.ts';
import { useApp } from '../support/app.ts';
import { voterIn, votersIn } from '../support/sockets.ts';
import { csvRows, sheetsOf } from './workbooks.ts';

const server = useApp();

async function newRoom(fields?: object) {
  const room = await createRoom(server.url, fields);
  const api = createHostApi(server.url, room.code, room.hostKey);
  const json = async (options) => JSON.parse(await (await api.exportFile({ ...options, format: 'json' })).text());
  return { ...room, api, json, csv: async (options?) => csvRows(await api.exportFile(options)) };
}

it('gives the figures and ballots of a choice, a ranking and a scale', async () => {
  const room = await newRoom();
  const choice = await room.open({ maxChoices: 2 });
  const ranking = await room.open({ kind: 'ranking', options: ['Ash', 'Birch'] });
  const scale = await room.open({ kind: 'scale', min: -1, max: 1 });
  const [tea, coffee] = optionIds(choice);
  const [ash, birch] = optionIds(ranking);
  const [ana, ben, cy] = await votersIn(room, 3);
  await Promise.all([ana.vote(choice, [tea, coffee]), ben.vote(choice, [tea]), cy.vote(choice, [coffee])]);
  await Promise.all([cy.vote(choice, null), ana.vote(ranking, [birch, ash]), ana.vote(scale, -1), ben.vote(scale, 0)]);
  await room.act(ranking, 'close');

  const figures = (await room.csv()).map((row) => [row.Measure, row.Answer, row.Against, row.Value, row.Percent]);
  expect(figures.map(String)).toEqual(
    expect.arrayContaining([
      ...[
        'voters,,,2,',
        'votes,Tea,,2,100',
        'votes,Coffee,,1,50',
        'votes,Water,,0,0',
        'votes,-1,,1,50',
        'mean,,,-0.5,',
      ],
      ...[
        'Borda points,Birch,,1,',
        'ranked above,Birch,Ash,1,100',
        'ranked above,Ash,Birch,0,0',
        'runoff winner,Birch,,,',
      ],
    ]),
  );
  const answers = (await room.json({ content: 'ballots' })).ballots.map(({ answer }) => answer);
  expect(answers).toEqual([['Tea'], ['Tea', 'Coffee'], ['Birch', 'Ash'], [-1], [0]]);
  expect(await room.csv({ content: 'ballots', poll: ranking })).toMatchObject([
    { 'Answer 1': 'Birch', 'Answer 2': 'Ash' },
  ]);
});

it('takes the percentages of a runoff round from the ballots still live, as the display does', async () => {
  const room = await newRoom();
  const poll = await room.open({ kind: 'ranking', options: ['Ash', 'Birch', 'Cedar'] });
  const [ash, birch, cedar] = optionIds(poll);
  const firsts = [ash, ash, ash, birch, birch, cedar];
  await Promise.all((await votersIn(room, 6)).map((voter, index) => voter.vote(poll, [firsts[index]])));
  await room.act(poll, 'close');

  const rounds = (await room.csv()).filter((row) => row.Measure.startsWith('runoff round') && row.Answer === 'Ash');
  expect(rounds.map((row) => `${row.Value} of ${row['Out of']}: ${row.Percent}`)).toEqual(['3 of 6: 50', '3 of 5: 60']);
});

it('marks hidden and pending text, and keeps formulas as text', async () => {
  const room = await newRoom();
  const wall = await room.open({ kind: 'text', moderation: 'approve' });
  const cloud = await room.open({ kind: 'words' });
  const board = await room.open({ kind: 'board' });
  const [ana, ben] = await votersIn(room, 2);
  const item = await room.api.addItem(board, { text: '-Why?', key: 'story-17' });
  await Promise.all([ana.vote(wall, '=1+1'), ben.vote(wall, '=1+1'), ana.vote(cloud, ['@home', 'rude'])]);
  await ben.vote(board, true, { item: item.id });
  const hide = (poll, { items }) => room.api.updateItem(poll, items.at(-1), { state: 'hidden' });
  await hide(wall, await room.api.listItems(wall, { state: 'pending' }));
  await hide(cloud, await room.api.listItems(cloud));
  await hide(board, { items: [item] });

  const ballots = (await room.csv({ content: 'ballots' })).map((row) => `${row['Answer 1']} ${row.State}`);
  expect(ballots.sort()).toEqual(["'-Why? hidden", "'=1+1 hidden", "'=1+1 pending", "'@home visible; hidden"]);
  const { Results } = sheetsOf(await (await room.api.exportFile({ format: 'xlsx' })).arrayBuffer());
  const listed = Results.filter((row) => row.State).map((row) => `${row.Answer} ${row.State}`);
  expect(listed).toEqual(['=1+1 hidden', '=1+1 pending', '@home visible', 'rude hidden', '-Why? hidden']);
  expect(JSON.stringify(await room.json({ content: 'all' }))).not.toContain('story-17');
});

it('gives the same file whoever gave which answer, and whenever', async () => {
  const files = [];
  for (const shift of [0, 5]) {
    const room = await newRoom();
    const polls = [await room.open({ kind: 'text' }), await room.open({ kind: 'words', moderation: 'approve' })];
    for (const [index, voter] of (await votersIn(room, 10)).entries()) {
      const answers = [`text ${(index + shift) % 10}`, ['all', `word ${(3 * index + shift) % 10}`]];
      await Promise.all(polls.map((poll, at) => voter.vote(poll, answers[at])));
    }
    files.push(JSON.stringify(await room.json({ content: 'all' }), (key, value) => (key === 'poll' ? '' : value)));
  }
  expect(JSON.parse(files[0]).ballots).toHaveLength(20);
  expect(files[1]).toBe(files[0]);
});

it("lists quiz players by nickname with the leaderboard's scores, and no answers of the nameless", async () => {
  const room = await newRoom();
  const question = (title: string) => room.open({ kind: 'quiz', title, options: ['Yes', 'No'], correct: [0] });
  const [first, running] = [await question('First?'), await question('Running?')];
  const [zoe, ana, nameless] = await votersIn(room, 3);
  await Promise.all([zoe.send('nickname', { name: 'Zoe' }), ana.send('nickname', { name: 'ana' })]);
  const [yes, no] = optionIds(first);
  await Promise.all([zoe.vote(first, [yes]), ana.vote(first, [no]), nameless.vote(first, [no])]);
  await zoe.vote(running, [optionIds(running)[0]]);
  await room.act(first, 'close');

  const [{ score }] = (await room.api.getLeaderboard()).leaders;
  expect(sheetsOf(await (await room.api.exportFile({ format: 'xlsx' })).arrayBuffer()).Scores).toEqual([
    { Nickname: 'ana', State: 'visible', Score: 0, '1. First?': 'No', '1. Points': 0 },
    {
      ...{ Nickname: 'Zoe', State: 'visible', Score: score, '1. First?': 'Yes', '1. Points': score },
      ...{ '2. Running?': 'Yes', '2. Points (not counted)': expect.any(Number) },
    },
    { Score: 0 },
  ]);
});

it("names the file after the room's title, whatever is in it", async () => {
  const room = await newRoom({ title: '../"Réunion"\r\nSet-Cookie: 会議 %20' });
  expect((await room.api.exportFile()).name).toBe('Réunion-Set-Cookie-会議-20-results.csv');
});

it("refuses another room's poll, a display key and all tables as CSV", async () => {
  const [room, other] = [await newRoom(), await newRoom()];
  const poll = await other.open();
  await (await voterIn(other)).vote(poll, [optionIds(poll)[0]]);
  await expect(room.api.exportFile({ poll })).rejects.toMatchObject({ code: 'not_found' });
  await expect(room.api.exportFile({ content: 'all' })).rejects.toThrow('one table');
  const display = createHostApi(server.url, room.code, room.displayKey);
  await expect(display.exportFile()).rejects.toMatchObject({ code: 'forbidden' });
});

it('goes on in another sheet at the row limit', async () => {
  const chunks = [];
  const table = { name: 'Ballots', headings: ['N'], records: [1, 2, 3, 4], cells: (n) => [n] };
  for await (const chunk of writeXlsx([table], 3)) chunks.push(chunk);
  expect(sheetsOf(Buffer.concat(chunks))).toEqual({ Ballots: [{ N: 1 }, { N: 2 }], 'Ballots 2': [{ N: 3 }, { N: 4 }] });
});
