import { createHostApi } from 'tallyroom-client';
import { expect, it } from 'vitest';
import { definePoll } from '../../model/editing/definition.ts';
import { resultsTable } from '../../server/files/export/results-table.ts';
import { createRoom, optionIds } from '../support/api.ts';
import { useApp } from '../support/app.ts';
import { voterIn, votersIn } from '../support/sockets.ts';
import { csvRows, sheetsOf } from './workbooks.ts';

const server = useApp();

async function newRoom() {
  const room = await createRoom(server.url);
  const api = createHostApi(server.url, room.code, room.hostKey);
  const json = async (options?) => JSON.parse(await (await api.exportFile({ ...options, format: 'json' })).text());
  return { ...room, api, json, csv: async (options?) => csvRows(await api.exportFile(options)) };
}

it('lists a question that was run again once, in its newest wording', async () => {
  const room = await newRoom();
  const first = await room.open({ title: 'Drnik?' });
  await room.act(first, 'rerun');
  await room.api.updatePoll(first, { title: 'Drink?' });
  await room.draft({ title: 'Later?' });
  expect((await room.csv({ content: 'polls' })).map((row) => row.Title)).toEqual(['Drink?', 'Later?']);
});

it('shows what changed after the first vote, in every format', async () => {
  const room = await newRoom();
  const quiz = await room.open({
    kind: 'quiz',
    title: 'Fruit?',
    options: ['Leek', 'Pulm'],
    correct: [0],
    results: 'host',
  });
  const [leek, plum] = optionIds(quiz);
  const voter = await voterIn(room);
  await voter.send('nickname', { name: 'Ana' });
  await voter.vote(quiz, [plum]);
  await room.act(quiz, 'close');
  await room.api.updatePoll(quiz, { title: 'A fruit?' });
  const options = [
    { id: leek, label: 'Leek' },
    { id: plum, label: 'Plum' },
  ];
  await room.api.updatePoll(quiz, { options });
  await room.api.updatePoll(quiz, { correct: [1] });
  const { history } = await room.act(quiz, 'reopen');

  const expected = ['title,Fruit?,A fruit?', 'option,Pulm,Plum', 'right answer,Leek,Plum', 'reopened,,'].map(
    (change, index) => `${change},${new Date(history[index].at).toISOString()}`,
  );
  const sheets = sheetsOf(await (await room.api.exportFile({ format: 'xlsx' })).arrayBuffer());
  for (const rows of [await room.csv(), sheets.Results]) {
    const changes = rows.filter((row) => row.Measure === 'history');
    expect(changes.map((row) => String([row.Change, row.From, row.To, row.At]))).toEqual(expected);
  }
  const { results, scores } = await room.json();
  const changes = results.filter(({ measure }) => measure === 'history');
  expect(changes.map(({ change, from, to, at }) => String([change, from, to, at]))).toEqual(expected);

  const mark = 'title; option; right answer; reopened';
  expect(await room.csv({ content: 'ballots' })).toMatchObject([{ 'Answer 1': 'Plum', Changes: mark }]);
  expect(sheets.Scores).toMatchObject([{ [`1. A fruit? (changes: ${mark})`]: 'Plum' }]);
  expect(scores).toMatchObject([{ answers: [{ changes: mark }] }]);
});

it('marks the round of a runoff that a tie-break decided', async () => {
  const room = await newRoom();
  const poll = await room.open({ kind: 'ranking', options: ['Ash', 'Birch', 'Cedar'] });
  const [ash, birch, cedar] = optionIds(poll);
  const rankings = [[ash], [ash], [birch], [cedar, ash]];
  await Promise.all((await votersIn(room, 4)).map((voter, index) => voter.vote(poll, rankings[index])));
  await room.act(poll, 'close');
  expect((await room.csv()).filter((row) => row.Measure.startsWith('tie-break'))).toMatchObject([
    { Measure: 'tie-break in round 1: listed last', Answer: 'Cedar' },
  ]);
});

it('marks text for the host alone as private, also after the setting has changed', async () => {
  const room = await newRoom();
  const wall = await room.open({ kind: 'text', moderation: 'private' });
  const [ana, ben] = await votersIn(room, 2);
  await ana.vote(wall, 'Between us');
  await room.api.updatePoll(wall, { moderation: 'none' });
  await ben.vote(wall, 'For all');
  const { results, ballots } = await room.json({ content: 'all' });
  const expected = ['Between us: private', 'For all: visible'];
  expect(results.flatMap(({ answer, state }) => (state ? `${answer}: ${state}` : []))).toEqual(expected);
  expect(ballots.map(({ answer, states }) => `${answer}: ${states}`)).toEqual(expected);
});

it.each([
  [
    [2, 1],
    [66.7, 33.3],
  ],
  [
    [9999, 1],
    [99.99, 0.01],
  ],
  [
    [5001, 4999],
    [50.01, 49.99],
  ],
])('rounds %j votes to no false unanimity, zero or tie', async (counts, expected) => {
  const poll = definePoll({ kind: 'choice', title: 'Yes?', options: ['Yes', 'No'] });
  const counters = Object.fromEntries(poll.options.map(({ id }, index) => [id, counts[index]]));
  const stored = { ...poll, status: 'closed', history: [], counters, voters: counts[0] + counts[1] };
  const percents = [];
  // A choice's results are all in its own document, so no database is read.
  for await (const { measure, percent } of resultsTable(undefined, [stored]).records) {
    if (measure === 'votes') percents.push(percent);
  }
  expect(percents).toEqual(expected);
});

it('numbers namesakes as the leaderboard does', async () => {
  const room = await newRoom();
  const quiz = await room.open({ kind: 'quiz', options: ['Yes', 'No'], correct: [0], speedPoints: 0 });
  const [yes, no] = optionIds(quiz);
  // The first Sam is the only one of eleven who is wrong, and so is not among the ten leaders.
  for (const [index, voter] of (await votersIn(room, 11)).entries()) {
    if (index < 3) await voter.send('nickname', { name: ['Sam', 'Sam', 'sam'][index] });
    await voter.vote(quiz, [index === 0 ? no : yes]);
  }
  await room.act(quiz, 'close');

  const { leaders } = await room.api.getLeaderboard();
  expect(leaders.flatMap(({ name }) => name ?? []).sort()).toEqual(['Sam', 'sam (2)']);
  const scores = (await room.csv({ content: 'scores' })).flatMap((row) =>
    row.Nickname ? `${row.Nickname}: ${row.Score}` : [],
  );
  expect(scores.sort()).toEqual(['Sam (3): 0', 'Sam: 500', 'sam (2): 500']);
});

it('keeps the lines and indentation of code, out and in again', async () => {
  const room = await newRoom();
  const title = 'Which says bye once?\n\n\tfor x in xs: …';
  const options = ['for x in xs:\n    use(x)\nbye()', 'for x in xs:\n    use(x)\n    bye()'];
  await room.draft({ kind: 'quiz', title, options, correct: [1] });
  for (const format of ['csv', 'xlsx', 'json'] as const) {
    const { polls } = await room.api.previewImport(await room.api.exportFile({ content: 'polls', format }));
    expect(polls, format).toMatchObject([{ title, options, correct: [1] }]);
  }
  const byText = `Title,Option 1,Option 2,Correct\nQ,"${options[0]}","${options[1]}","${options[1]}"`;
  expect((await room.api.previewImport(byText)).polls).toMatchObject([{ options, correct: [1] }]);
});
