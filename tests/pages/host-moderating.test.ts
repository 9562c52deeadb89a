import { expect, it } from 'vitest';
import { doubleClick } from './double-click.ts';
import { button, field, holdRequest, hostPages, textRow } from './host-support.ts';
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

it('publishes neither an entry hidden while “Approve these” runs, nor a name changed just before Approve', async () => {
  const { room, board, voter } = await boardWith(['One', 'Two', 'Three'], { moderation: 'approve' });
  await room.send('PATCH', '', { approveNicknames: true });
  const page = await openHost(room);
  await page.getByRole('button', { name: 'Moderation 3 waiting' }).click();
  const approving = await holdRequest(page, '**/items/*');
  await button(page, 'Approve these 3').click();
  await approving.sent;
  await button(textRow(page, 'Two'), 'Hide').click();
  await expect.poll(() => textsIn(room, board, 'hidden')).toEqual(['Two']);
  approving.release();
  await page.getByText('Approved, apart from 1 entry').waitFor();
  expect(await textsIn(room, board, 'visible')).toEqual(['One', 'Three']);

  await voter.setNickname('Ada');
  const naming = await holdRequest(page, '**/players/*');
  await button(textRow(page, 'Ada'), 'Approve').click();
  await naming.sent;
  await voter.setNickname('Unseen');
  naming.release();
  await page.getByRole('alert').getByText('changed just before your click').waitFor();
  expect((await room.send('GET', '/players?state=pending')).players).toMatchObject([{ name: 'Unseen' }]);
});

it('queues text that holds one of the host’s words, and lists private text as answers to read', async () => {
  const { room, board, voter } = await boardWith([]);
  const page = await openHost(room);
  await button(page, 'Settings').click();
  await field(page, 'Your own words to hold back').fill('merger\n\n layoffs ');
  await button(page, 'Save words').click();
  await page.getByText('Your words are saved.').waitFor();
  await page.getByLabel('Hold back swear words').uncheck();
  await expect.poll(() => room.send('GET', '')).toMatchObject({ wordList: false, heldWords: ['merger', 'layoffs'] });
  await voter.submit(board, 'Any layoffs?');
  await voter.vote(await room.open({ kind: 'text', moderation: 'private' }), 'Between us');

  await button(page, 'Polls').click();
  await textRow(page, 'Between us').getByText('For hosts only').waitFor();
  expect(await page.getByRole('main').innerText()).not.toMatch(/Waiting|Approve/);
  await page.getByRole('button', { name: 'Moderation 1 waiting' }).click();
  await button(textRow(page, 'Any layoffs?'), 'Approve').click();
  await expect.poll(() => textsIn(room, board, 'visible')).toEqual(['Any layoffs?']);
});
