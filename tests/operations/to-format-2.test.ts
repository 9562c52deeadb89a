import { expect, it } from 'vitest';
import { unpackEntries } from '../../model/voting/item-table.ts';
import { upvotesOf } from '../../model/voting/participants.ts';
import { createRoom, hostOf, optionIds } from '../support/api.ts';
import { startApp } from '../support/app.ts';
import { useDirectDb } from '../support/database.ts';
import { displayIn, voterIn, votersIn } from '../support/sockets.ts';
import { useDatabase } from '../support/use-database.ts';

const uri = useDatabase();
const db = useDirectDb(uri);

it('gives the polls of format 1 the new rules, without changing a count', async () => {
  let server = await startApp(uri);
  let room = await createRoom(server.url);
  const voters = await votersIn(room, 4);
  const cloud = await room.open({ kind: 'words' });
  const inbox = await room.open({ kind: 'text', moderation: 'approve' });
  const wall = await room.open({ kind: 'text' });
  const ranking = await room.open({ kind: 'ranking', options: ['A', 'B', 'C'] });
  await room.draft({ kind: 'quiz', options: ['A', 'B'], correct: [0] });
  await db.collection('polls').updateOne({ _id: cloud.id }, { $set: { format1Words: true } });
  await Promise.all([
    voters[0].vote(cloud, ['deep', 'deep!']),
    voters[0].vote(inbox, 'My secret'),
    voters[0].vote(wall, 'Bob smells'),
    ...voters.map((voter, index) => voter.vote(ranking, [optionIds(ranking)[Math.max(0, index - 1)]])),
  ]);
  await room.act(ranking, 'close');
  await room.send('PATCH', `/polls/${wall.id}/items/${(await room.results(wall)).items[0].id}`, { state: 'hidden' });
  const board = await room.open({ kind: 'board' });
  const [kept, dropped] = await Promise.all(
    ['Kept', 'Dropped'].map((text) => room.send('POST', `/polls/${board.id}/items`, { text })),
  );
  for (const { id } of [kept, dropped]) await voters[1].vote(board, true, { item: id, seq: 5 });
  await voters[1].vote(board, null, { item: dropped.id, seq: 6 });
  await server.close();

  // As format 1 stored them. There, private text waited for approval like any other.
  const without = (...fields) => ({ $unset: Object.fromEntries(fields.map((field) => [field, true])) });
  for (const { _id: poll, recentItems } of await db.collection('polls').find().toArray()) {
    for (const { marked, voter, ...entry } of unpackEntries(recentItems).values()) {
      const ballot = await db.collection('ballots').findOne({ _id: `${poll}:${voter}` });
      const $set = { poll, ...entry, ...(ballot && { text: ballot.answer }) };
      await db.collection('items').updateOne({ _id: `${poll}:${entry.id}` }, { $set }, { upsert: true });
    }
  }
  for (const row of await db.collection('participants').find().toArray()) {
    await db.collection('ballots').insertMany(upvotesOf(row).map(({ device, ...ballot }) => ballot));
  }
  await db.collection('participants').updateMany({}, without('upvotes'));
  const newInPolls = [
    'itemPages',
    'recentItems',
    'history',
    'withheld',
    'format1Words',
    'itemCounts.private',
    'conclusion.runoff.rounds.0.tieBreak',
  ];
  await db.collection('polls').updateOne({ _id: inbox.id }, { $set: { 'settings.moderation': 'private' } });
  await db.collection('polls').updateMany({}, without(...newInPolls));
  await db.collection('rooms').updateMany({}, without('place', 'wordList', 'heldWords', 'hasQuiz'));
  await db.collection('items').updateMany({}, without('hiddenAs'));
  await db.collection('items').createIndex({ poll: 1, version: 1 });
  await db.collection('meta').updateOne({}, { $set: { format: 1 } });

  server = await startApp(uri);
  try {
    room = hostOf(server.url, room);
    expect(await room.send('GET', '')).toMatchObject({ wordList: true, heldWords: [], hasQuiz: true });
    expect((await room.results(ranking)).runoff.rounds[0].tieBreak).toBe('listed-last');
    expect(await room.results(inbox)).toMatchObject({ items: [{ text: 'My secret', private: true }], total: 1 });
    await room.send('PATCH', `/polls/${inbox.id}`, { moderation: 'none' });
    const late = await voterIn(room);
    await late.vote(wall, 'B\u200dob smells');
    await late.vote(cloud, ['Deep!']);
    const display = await displayIn(room);
    expect(display.results(cloud).items).toMatchObject([
      { text: 'deep!', votes: 2 },
      { text: 'deep', votes: 1 },
    ]);
    expect([display.results(inbox).items, display.results(wall).items]).toEqual([[], []]);
    const back = await voterIn(room, voters[1].secret);
    expect(await back.vote(board, true, { item: dropped.id, seq: 5 })).toMatchObject({ code: 'superseded' });
    expect(await back.vote(board, true, { item: kept.id, seq: 5 })).toMatchObject({ ok: true });
    expect((await room.results(board)).items).toMatchObject([
      { text: 'Kept', votes: 1 },
      { text: 'Dropped', votes: 0 },
    ]);
    expect((await db.collection('items').indexes()).map(({ name }) => name)).toEqual(['_id_', 'hiddenAs_1']);
    for (const poll of [cloud, inbox, wall, ranking, board]) expect((await room.audit(poll)).ok).toBe(true);
  } finally {
    await server.close();
  }
});
