import { expect, it } from 'vitest';
import { doubleClick } from './double-click.ts';
import { button, hostPages, textRow } from './host-support.ts';
import { PHONE, usePages } from './support.ts';

const site = usePages();
const { openHost, voterIn } = hostPages(site);
const shownTexts = (page) => page.locator('.text-row p[dir]').allInnerTexts();
const textsIn = async (room, poll, state) =>
  (await room.send('GET', `/polls/${poll.id}/items?state=${state}`)).items.map(({ text }) => text).sort();

async function boardWith(texts: string[], fields: object = {}) {
  const room = await site.createRoom();
  const board = await room.open({ kind: 'board', ...fields });
  const voter = await voterIn(room);
  const items = [];
  for (const text of texts) items.push(await voter.submit(board, text));
  return { room, board, voter, items };
}

it('approves or hides one entry for a double tap, and leaves the others where they are', async () => {
  const { room, board } = await boardWith(['One', 'Two', 'Three'], { moderation: 'approve' });
  const page = await openHost(room, PHONE);
  await page.getByRole('button', { name: 'Moderation' }).click();
  const top = () => textRow(page, 'Three').evaluate((row) => row.offsetTop);
  const before = await top();
  await doubleClick(button(textRow(page, 'One'), 'Approve'), 450, 'finger');
  await doubleClick(button(textRow(page, 'Two'), 'Hide'), 120, 'finger');
  await expect.poll(() => shownTexts(page)).toEqual(['Three']);
  expect(await top()).toBe(before);
  expect(await textsIn(room, board, 'visible')).toEqual(['One']);
  expect(await textsIn(room, board, 'hidden')).toEqual(['Two']);
});

it('holds the board still under the pointer while votes re-sort it, and puts a pinned item first', async () => {
  const { room, board, voter, items } = await boardWith(['One', 'Two', 'Three', 'Four']);
  const page = await openHost(room, { viewport: { width: 1280, height: 1000 } });
  await button(textRow(page, 'One'), 'Hide').hover();
  await voter.vote(board, true, { item: items[2] });
  await textRow(page, 'Three').getByText('1 upvote').waitFor();
  await page.mouse.down();
  await page.mouse.up();
  await expect.poll(() => shownTexts(page)).toEqual(['Two', 'Three', 'Four']);
  expect(await textsIn(room, board, 'hidden')).toEqual(['One']);
  await page.mouse.move(0, 0);
  await expect.poll(() => shownTexts(page)).toEqual(['Three', 'Two', 'Four']);

  await button(page, 'Newest').click();
  await expect.poll(() => shownTexts(page)).toEqual(['Four', 'Three', 'Two']);
  await button(textRow(page, 'Two'), 'Pin').click();
  await expect.poll(() => shownTexts(page)).toEqual(['Two', 'Four', 'Three']);
});
