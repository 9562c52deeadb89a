import { expect, it } from 'vitest';
import { ask, statesOf } from '../moderation/support.ts';
import { optionIds } from '../support/api.ts';
import { voterIn, votersIn } from '../support/sockets.ts';
import { doubleClick } from './double-click.ts';
import { button, field, hostPages, textRow } from './host-support.ts';
import { accessibilityFaults, PHONE, usePages } from './support.ts';

const site = usePages();
const { openHost, loseNextReply } = hostPages(site);
const shownTexts = (page) => page.locator('.text-row p[dir]').allInnerTexts();
const tops = (page) => page.locator('.text-row').evaluateAll((rows) => rows.map((row) => row.offsetTop));

it('lets a moderator approve, pin, mute and unmute on a phone, with no row moving', async () => {
  const room = await site.createRoom();
  const [wall, board] = [await room.open({ kind: 'text' }), await room.open({ kind: 'board', moderation: 'approve' })];
  const [troll, other] = await votersIn(room, 2);
  await troll.vote(wall, 'Boo');
  await ask(other, board, 'Why?', 'Ada');
  await ask(troll, board, 'Hiss');
  const link = await room.send('POST', '/links', { role: 'moderator' });
  const page = await site.open(link.url, { ...PHONE, intercepted: true });
  await expect.poll(() => shownTexts(page)).toEqual(['Hiss', 'Why?', 'Boo']);
  expect(page.url()).not.toContain(link.key);
  const before = await tops(page);

  await doubleClick(button(textRow(page, 'Why?'), 'Approve'), 300, 'finger');
  await button(textRow(page, 'Why?'), 'Mark answered').click();
  await textRow(page, 'Why?').getByRole('button', { pressed: true }).waitFor();
  await button(textRow(page, 'Why?'), 'Pin').click();
  await loseNextReply(page, '**/mute');
  await button(textRow(page, 'Hiss'), 'Mute').click();
  await button(page, 'Mute the author').click();
  await textRow(page, 'Boo').getByText('Author muted').waitFor();
  await other.send('nickname', { name: 'Grace' });
  await expect.poll(() => shownTexts(page)).toEqual(['Hiss', 'Why?', 'Boo', 'Grace']);
  expect((await tops(page)).slice(0, 3)).toEqual(before);
  expect((await room.results(board)).items).toMatchObject([{ text: 'Why?', pinned: true, answered: true }]);
  expect(await accessibilityFaults(page)).toEqual([]);

  await button(textRow(page, 'Boo'), 'Unmute').click();
  await expect.poll(() => statesOf(room)).toMatchObject({ Hiss: 'pending', Boo: 'visible' });
  await room.send('DELETE', `/links/${link.id}`);
  await page.getByText('has been revoked').waitFor();
});

it('keeps a full page under the finger while newer text waits to be shown', async () => {
  const room = await site.createRoom();
  const board = await room.open({ kind: 'board' });
  const voters = await votersIn(room, 5);
  await ask(voters[0], board, 'Oldest');
  await Promise.all(Array.from({ length: 49 }, (_, n) => ask(voters[n % 5], board, `Question ${n}`)));
  const page = await site.open((await room.send('POST', '/links', { role: 'moderator' })).url, PHONE);
  await textRow(page, 'Oldest').waitFor();
  const before = await shownTexts(page);

  for (const text of ['Newer', 'Newest']) await ask(voters[1], board, text);
  await button(page, 'Show new: 2').waitFor();
  await button(textRow(page, 'Oldest'), 'Hide').click();
  await button(textRow(page, 'Oldest'), 'Unhide').waitFor();
  expect(await shownTexts(page)).toEqual(before);

  await button(page, 'Show new: 2').click();
  await expect.poll(() => shownTexts(page)).toEqual(['Newest', 'Newer', ...before.slice(0, 48)]);
  await button(page, 'Next page').click();
  await expect.poll(() => shownTexts(page)).toEqual(before.slice(48));
});

it('makes a results link for the picked polls, whose page is live until the host revokes it', async () => {
  const room = await site.createRoom();
  const [lunch] = [await room.open({ title: 'Lunch?' }), await room.open({ title: 'Not for the press' })];
  const host = await openHost(room);
  await button(host, 'Share').click();
  await button(host, 'New results link').click();
  await field(host, 'Who is it for? (optional)').fill('Press');
  await button(host, 'Make the link').click();
  await host.getByText('Pick at least one poll.').waitFor();
  await host.getByRole('checkbox', { name: 'Lunch?' }).check();
  await loseNextReply(host, '**/links');
  await button(host, 'Make the link').click();
  await host.getByText('The link is ready to copy.').waitFor();
  const { links } = await room.send('GET', '/links');
  expect(links).toMatchObject([{ label: 'Press', polls: [lunch.id] }]);

  const page = await site.open(links[0].url, PHONE);
  await page.getByRole('heading', { name: 'Lunch?' }).waitFor();
  await (await voterIn(room)).vote(lunch, [optionIds(lunch)[0]]);
  await page.getByText('100%').waitFor();
  expect(await page.content()).not.toMatch(new RegExp(`Not for the press|${room.code}`));
  expect(await accessibilityFaults(page)).toEqual([]);

  await button(host, 'Revoke Press').click();
  await button(host, 'Revoke the link').click();
  await page.getByText('has been revoked').waitFor();
  expect(await page.content()).not.toContain('Lunch?');
});
