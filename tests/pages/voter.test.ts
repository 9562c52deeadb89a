import { gzipSync } from 'node:zlib';
import { expect, it } from 'vitest';
import { optionIds } from '../support/api.ts';
import { button, COUNTED, crowdIn, lines, positions, sees, showsBars } from './audience.ts';
import { accessibilityFaults, usePages } from './support.ts';

const site = usePages();
const chosen = (phone) => lines(phone.locator('.pick[aria-pressed="true"]'));

it('says that a vote waits while offline, and counts it on return', async () => {
  const room = await site.createRoom();
  const poll = await room.open();
  const phone = await site.voter(room);
  await button(phone, 'Tea').waitFor();
  await phone.context().setOffline(true);
  await sees(phone, 'Offline');
  await button(phone, 'Tea').tap();
  await sees(phone, 'Waiting for the network');
  expect((await room.results(poll)).voters).toBe(0);

  await phone.context().setOffline(false);
  await sees(phone, COUNTED);
  expect((await room.results(poll)).voters).toBe(1);
});

it("says in the voter's language why a vote that waited too long was refused", async () => {
  const room = await site.createRoom();
  const poll = await room.open();
  const phone = await site.voter(room, { locale: 'de-AT' });
  await button(phone, 'Tea').waitFor();
  await phone.context().setOffline(true);
  await sees(phone, 'Offline');
  await button(phone, 'Tea').tap();
  await room.act(poll, 'close');
  await phone.context().setOffline(false);
  await sees(phone, 'Nicht gezählt. Die Abstimmung war schon beendet.');
});

it.each([false, true])('is the same player after a reload in mid-quiz (storage blocked: %s)', async (blockStorage) => {
  const room = await site.createRoom();
  const quiz = { kind: 'quiz', options: ['Mars', 'Venus'], correct: [1], speedPoints: 0 };
  const first = await room.open(quiz);
  const phone = await site.voter(room, { blockStorage });
  await button(phone, 'Venus').tap();
  await sees(phone, COUNTED);
  await room.act(first, 'close');
  const second = await room.open({ ...quiz, title: 'Second question', options: ['Io', 'Titan'] });
  await button(phone, 'Titan').tap();
  await sees(phone, COUNTED);

  await phone.reload();
  await sees(phone, 'Second question');
  expect(await chosen(phone)).toEqual(['Titan']);
  await room.act(second, 'close');
  await sees(phone, '1,000 points');
});

it('shows a vote in a second tab', async () => {
  const room = await site.createRoom();
  await room.open();
  const phone = await site.voter(room);
  const tab = await phone.context().newPage();
  await tab.goto(phone.url());
  await button(tab, 'Water').tap();
  await expect.poll(() => chosen(phone)).toEqual(['Water']);
});

it('follows the host, offers every open poll, and keeps what was typed meanwhile', async () => {
  const room = await site.createRoom();
  const draft = await room.draft({ title: 'Not yet' });
  await room.send('PATCH', '', { current: draft.id });
  const phone = await site.voter(room);
  await sees(phone, 'The next question will appear here');

  await room.open({ kind: 'text', title: 'Thoughts?' });
  await phone.getByLabel('Your answer').fill('Half a thou');
  await room.open({ title: 'Drinks?' });
  await phone.getByRole('heading', { name: 'Drinks?' }).waitFor();
  expect(await lines(phone.getByRole('navigation').getByRole('button'))).toEqual(['Drinks?', 'Thoughts?']);
  await phone.reload();
  await button(phone, 'Thoughts?').tap();
  expect(await phone.getByLabel('Your answer').inputValue()).toBe('Half a thou');
});

it('moves no button and keeps the focus when its own vote reveals the results, and as more arrive', async () => {
  const room = await site.createRoom();
  const poll = await room.open({ results: 'after-vote' });
  const [phone, crowd] = await Promise.all([site.voter(room), crowdIn(room, 3)]);
  await sees(phone, 'Results appear once you have voted');
  const before = await positions(phone.getByRole('button'));
  await button(phone, 'Tea').press('Enter');
  await Promise.all(crowd.map((voter) => voter.vote(poll, [optionIds(poll)[2]])));
  await showsBars(phone, ['A Tea 1 25%', 'B Coffee 0 0%', 'C Water 3 75%']);
  expect(await positions(phone.getByRole('button'))).toEqual(before);
  expect(await lines(phone.locator(':focus'))).toEqual(['Tea']);
  expect((await lines(phone.getByRole('status'))).filter(Boolean)).toEqual([COUNTED]);
});

it('holds a board still while items are upvoted, answered, hidden and added, until the voter asks', async () => {
  const room = await site.createRoom();
  const poll = await room.open({ kind: 'board', audienceItems: false });
  const add = (text: string) => room.send('POST', `/polls/${poll.id}/items`, { text });
  const [first, second, third] = [await add('First'), await add('Second'), await add('Third')];
  const [phone, [other]] = await Promise.all([site.voter(room), crowdIn(room, 1)]);
  const kept = button(phone, /Upvote: (Second|Third)/);
  await kept.last().focus();
  const before = await positions(kept);

  await other.vote(poll, true, { item: third.id });
  await room.send('PATCH', `/polls/${poll.id}/items/${second.id}`, { answered: true });
  await room.send('PATCH', `/polls/${poll.id}/items/${first.id}`, { state: 'hidden' });
  await add('Fourth');
  await sees(phone, 'Fourth');
  expect(await lines(phone.locator('.item-text'))).toEqual(['Second', 'Third', 'Fourth']);
  expect(await positions(kept)).toEqual(before);
  expect(await lines(phone.locator(':focus'))).toEqual(['Upvote: Third 1']);

  await button(phone, 'Re-sort').tap();
  await expect.poll(() => lines(phone.locator('.item-text'))).toEqual(['Third', 'Second', 'Fourth']);
});

it('pages through a board past its leading items, by votes and by time', async () => {
  const room = await site.createRoom();
  const poll = await room.open({ kind: 'board' });
  const [phone, crowd] = await Promise.all([site.voter(room), crowdIn(room, 3)]);
  await Promise.all(Array.from({ length: 52 }, (_, index) => crowd[index % 3].submit(poll, `Question ${index}`)));
  await crowd[0].submit(poll, 'The last one');
  const texts = () => lines(phone.locator('.item-text'));
  await sees(phone, '1 of 3');
  await button(phone, 'Next').tap();
  await button(phone, 'Next').tap();
  await expect.poll(texts).toEqual([expect.any(String), expect.any(String), 'The last one']);
  await button(phone, 'Newest').tap();
  await expect.poll(async () => (await texts())[0]).toBe('The last one');
  expect(await texts()).toHaveLength(25);
});

it('wraps a 500-character question and 20 long options at 360 px, and reaches the last', async () => {
  const room = await site.createRoom();
  const options = Array.from({ length: 20 }, (_, index) => `No${index}-`.padEnd(200, 'W'));
  await room.open({ title: 'Q'.repeat(500), options });
  const phone = await site.voter(room);
  await button(phone, 'No19-').tap();
  await sees(phone, COUNTED);
  expect(await phone.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  for (const { right } of await positions(phone.locator('bdi'))) expect(right).toBeLessThanOrEqual(360);
});

it('says that a room is unknown, or has been deleted', async () => {
  const room = await site.createRoom();
  const phone = await site.voter({ code: room.code.toLowerCase() });
  await sees(phone, 'You’re in');
  expect(await accessibilityFaults(phone)).toEqual([]);
  await room.send('DELETE', '');
  await sees(phone, 'This room has been deleted');
  await phone.reload();
  await sees(phone, 'There is no room with this code');
  expect(await accessibilityFaults(phone)).toEqual([]);
});

it('votes right to left in Arabic, on at most 60 KB of gzipped script', async () => {
  const room = await site.createRoom();
  await room.open();
  const phone = await site.voter(room, { locale: 'ar' });
  await button(phone, 'Tea').tap();
  await sees(phone, 'تم احتساب صوتك');
  expect(await phone.getAttribute('html', 'dir')).toBe('rtl');

  const loaded = await phone.evaluate(() => performance.getEntriesByType('resource').map(({ name }) => name));
  const scripts = loaded.map((url) => new URL(url).pathname).filter((path) => path.endsWith('.js'));
  expect(scripts.filter((path) => /\/(es|fr|de|pt|ja|zh|ar)-/.test(path))).toHaveLength(1);
  let bytes = 0;
  for (const path of scripts) bytes += gzipSync(await (await fetch(site.url + path)).arrayBuffer()).length;
  expect(bytes).toBeLessThanOrEqual(60_000);
});
