import { expect, it } from 'vitest';
import { workbook } from '../files/workbooks.ts';
import { doubleClick } from './double-click.ts';
import { hostPages } from './host-support.ts';
import { accessibilityFaults, usePages } from './support.ts';

const site = usePages();
const { openHost } = hostPages(site);
const HEADER = ['Question', 'Choice1', 'Choice2', 'Choice3', 'Answer'];
const titlesIn = async (room) => (await room.send('GET', '/polls')).polls.map(({ title }) => title);

async function openFiles(room) {
  const page = await openHost(room);
  await page.getByRole('button', { name: 'Import & export' }).click();
  const choose = (name: string, content: string | Uint8Array) =>
    page.locator('[type=file]').setInputFiles({ name, mimeType: 'text/plain', buffer: Buffer.from(content) });
  return { page, choose };
}

it('lets a teacher pick the sheet, see the right answers, and count them from 0', async () => {
  const room = await site.createRoom();
  const { page, choose } = await openFiles(room);
  const marked = () => page.locator('.imported-poll .good').allInnerTexts();
  const file = workbook({
    Monday: [HEADER, ['Volcano?', 'Etna', 'Nile', 'Gobi', 0]],
    Tuesday: [HEADER, ['River?', 'Etna', 'Nile', 'Gobi', 1]],
  });

  await choose('week.xlsx', file);
  await page.getByLabel('Sheet to read').selectOption('Monday');
  await page.getByRole('alert').getByText('Numbers count from 1, so "0" names no option').waitFor();
  await page.getByLabel('Right answers are written as').selectOption('from-0');
  await expect.poll(marked).toEqual(['Etna (right)']);

  await page.getByLabel('Sheet to read').selectOption('Tuesday');
  await page.getByText('Numbers of right answers count from 1').waitFor();
  expect(await marked()).toEqual(['Etna (right)']);
  await page.getByLabel('Right answers are written as').selectOption('from-0');
  await expect.poll(marked).toEqual(['Nile (right)']);
  expect(await accessibilityFaults(page)).toEqual([]);

  await page.getByRole('button', { name: 'Add 1 draft' }).click();
  await expect.poll(() => titlesIn(room)).toEqual(['River?']);
  const [poll] = (await room.send('GET', '/polls')).polls;
  expect(poll.correct).toEqual([poll.options[1].id]);
});

it('adds drafts once through a double click and a lost reply, and tells a co-host who has the same file', async () => {
  const room = await site.createRoom();
  const [host, coHost] = [await openFiles(room), await openFiles(room)];
  for (const { choose } of [host, coHost]) await choose('a.csv', 'Title,Options\nLunch?,Soup|Salad');
  let sent = 0;
  await host.page.route(/\/import$/, async (route) => {
    if (++sent > 1) return route.continue();
    await route.fetch({ url: route.request().url().replace(site.origin, site.url) });
    await route.abort();
  });

  await doubleClick(host.page.getByRole('button', { name: 'Add 1 draft' }));
  await host.page.getByText('Imported 1 poll.').waitFor();
  expect(sent).toBe(2);
  expect(await titlesIn(room)).toEqual(['Lunch?']);
  await coHost.page.getByText('This room already has 1 poll with the same title.').waitFor();
});

it('shows the file that was chosen last, and downloads once for a double click', async () => {
  const room = await site.createRoom();
  const { page, choose } = await openFiles(room);
  // The first file's preview never comes.
  await page.route(/dryRun/, () => {}, { times: 1 });
  await Promise.all([page.waitForRequest(/dryRun/), choose('wrong.csv', 'Title,Options\nOld?,a|b')]);
  await choose('right.csv', 'Title,Options\nNew?,a|b');
  await expect.poll(() => page.locator('.imported-poll b').allInnerTexts()).toEqual(['New?']);

  let exports = 0;
  page.on('request', (request) => request.url().includes('/export') && exports++);
  await doubleClick(page.getByRole('button', { name: 'Polls as CSV' }));
  await page.getByText(/^Downloaded/).waitFor();
  expect(exports).toBe(1);
});
