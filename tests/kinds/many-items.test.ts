import { expect, it, onTestFinished } from 'vitest';
import { LIMITS } from '../../model/index.ts';
import { createRoom, hostOf } from '../support/api.ts';
import { startApp, useApp } from '../support/app.ts';
import { rowsOf, useDirectDb } from '../support/database.ts';
import { displayIn, voterIn, votersIn } from '../support/sockets.ts';

const server = useApp();
const db = useDirectDb(server.mongodbUri);

function lowerLimits(limits) {
  const before = { ...LIMITS };
  Object.assign(LIMITS, limits);
  onTestFinished(() => Object.assign(LIMITS, before));
}

it('counts a cloud of hundreds of changing words alike in two processes, and keeps no page that it has replaced', async () => {
  const other = await startApp(server.mongodbUri);
  onTestFinished(() => other.close());
  const room = await createRoom(server.url);
  const there = hostOf(other.url, room);
  const cloud = await room.open({ kind: 'words', maxWords: 10 });
  const voters = [...(await votersIn(room, 15)), ...(await votersIn(there, 15))];
  const displays = [await displayIn(room), await displayIn(there)];

  for (const round of [0, 1, 2]) {
    const own = (voter) => Array.from({ length: 9 }, (_, word) => `w${voter}x${round + word * (voter % 2 ? 1 : 5)}`);
    const replies = await Promise.all(voters.map((voter, index) => voter.vote(cloud, ['tea', ...own(index)])));
    expect(replies.filter(({ ok }) => !ok)).toEqual([]);
  }

  const results = await there.results(cloud);
  expect([results.total, results.items[0].text, results.items[0].votes]).toEqual([271, 'tea', 30]);
  for (const display of displays) await expect.poll(() => display.results(cloud).items).toEqual(results.items);
  expect((await room.audit(cloud)).ok).toBe(true);
  const { itemPages } = await db.collection('polls').findOne({ _id: cloud.id });
  expect(itemPages.length).toBeGreaterThan(0);
  expect(await db.collection('itemPages').countDocuments(rowsOf(cloud.id))).toBe(itemPages.length);

  await expect.poll(() => voters[0].results(cloud).items).toEqual(results.items.slice(0, 40));
  await room.send('DELETE', `/polls/${cloud.id}`);
  expect(await db.collection('itemPages').countDocuments(rowsOf(cloud.id))).toBe(0);
});

it('sends a phone one page of a wall, besides what is pinned, and a display more', async () => {
  const room = await createRoom(server.url);
  const wall = await room.open({ kind: 'text' });
  const voters = await votersIn(room, 14);
  await Promise.all(voters.map((voter, index) => voter.vote(wall, `Answer ${index}`)));
  const oldest = (await room.results(wall)).items.at(-1);
  await room.send('PATCH', `/polls/${wall.id}/items/${oldest.id}`, { pinned: true });

  const [phone, display] = [await voterIn(room), await displayIn(room)];
  expect(display.results(wall).items).toHaveLength(14);
  expect(phone.results(wall)).toMatchObject({ total: 14, items: display.results(wall).items.slice(0, 11) });
  expect(phone.results(wall).items[0].id).toBe(oldest.id);
});

it('lets another process read open answers from their ballots, and keeps the text of a hidden one that was changed', async () => {
  const room = await createRoom(server.url);
  const wall = await room.open({ kind: 'text' });
  const [ada, bob] = await votersIn(room, 2);
  await ada.vote(wall, 'Rude');
  await bob.vote(wall, 'First thought');
  await room.send('PATCH', `/polls/${wall.id}/items/${(await room.results(wall)).items[1].id}`, { state: 'hidden' });
  await ada.vote(wall, 'Polite');
  await bob.vote(wall, 'Second thought');

  const other = await startApp(server.mongodbUri);
  onTestFinished(() => other.close());
  const there = hostOf(other.url, room);
  expect((await there.results(wall)).items).toMatchObject([{ text: 'Second thought' }, { text: 'Polite' }]);
  expect((await there.send('GET', `/polls/${wall.id}/items?state=hidden`)).items).toMatchObject([
    { text: 'Rude', votes: 0 },
  ]);
  expect(await db.collection('items').countDocuments(rowsOf(wall.id))).toBe(1);
  expect((await there.audit(wall)).ok).toBe(true);
});

it('refuses what would go past the limits on items and upvotes, and still takes the rest', async () => {
  lowerLimits({ itemsPerPoll: 3, upvotesPerVoter: 2 });
  const room = await createRoom(server.url);
  const [cloud, board] = [await room.open({ kind: 'words' }), await room.open({ kind: 'board' })];
  const [ada, bob] = await votersIn(room, 2);
  const full = { code: 'forbidden', message: expect.stringContaining('This poll is full') };

  await ada.vote(cloud, ['a', 'b', 'c']);
  expect(await bob.vote(cloud, ['a', 'd'])).toMatchObject(full);
  expect(await bob.vote(cloud, ['a'])).toMatchObject({ ok: true });

  const items = [];
  for (const key of 'abc') items.push((await ada.send('submit', { poll: board.id, key, text: key })).item.id);
  expect(await bob.send('submit', { poll: board.id, key: 'd', text: 'd' })).toMatchObject(full);
  for (const item of items.slice(0, 2)) await bob.vote(board, true, { item });
  expect(await bob.vote(board, true, { item: items[2] })).toMatchObject({ code: 'forbidden' });
  expect(await bob.vote(board, null, { item: items[0] })).toMatchObject({ ok: true });
  for (const poll of [cloud, board]) expect((await room.audit(poll)).ok).toBe(true);
});
