import type { Page } from 'playwright-core';
import { expect, it } from 'vitest';
import { optionIds } from '../support/api.ts';
import { button, crowdIn, lines, positions, sees } from './audience.ts';
import { hostPages } from './host-support.ts';
import { accessibilityFaults, PROJECTOR, usePages } from './support.ts';

const site = usePages();
const { openHost } = hostPages(site);

async function openReport(room, prepare?: (page: Page) => Promise<unknown>): Promise<Page> {
  const page = await openHost(room, { ...PROJECTOR, reducedMotion: 'no-preference' });
  await prepare?.(page);
  await button(page, 'Import & export').click();
  await button(page, 'Open the report').click();
  return page;
}

it('prints every answer to a hosts-only poll, also past the first 50, and says so while some are missing', async () => {
  const room = await site.createRoom();
  const few = await room.open({ kind: 'text', title: 'Few', moderation: 'private' });
  const many = await room.open({ kind: 'text', title: 'Many', moderation: 'private' });
  const crowd = await crowdIn(room, 53);
  await Promise.all([
    ...crowd.slice(0, 12).map((voter, index) => voter.vote(few, `Answer ${index}`)),
    ...crowd.map((voter, index) => voter.vote(many, `Answer ${index}`)),
  ]);
  const report = await openReport(room, (page) => page.route('**/items?*', (route) => route.abort()));
  const answersTo = async (title: string) =>
    (await lines(report.locator('.report-poll', { hasText: title }).locator('.item-text'))).sort();
  const answers = crowd.map((_, index) => `Answer ${index}`);

  await sees(report, 'only 50 of 53 entries');
  expect(await answersTo('Few')).toEqual(answers.slice(0, 12).sort());
  await report.unrouteAll();
  await expect.poll(() => answersTo('Many')).toEqual(answers.sort());
  expect(await report.getByText('only 50').count()).toBe(0);
});

it('counts the questions of a board that nobody upvoted, and keeps one with 200 line breaks small', async () => {
  const room = await site.createRoom();
  const poll = await room.open({ kind: 'board' });
  for (const text of ['When is lunch?', `${'a\n'.repeat(200)}z`]) {
    await room.send('POST', `/polls/${poll.id}/items`, { text });
  }
  const [report, display] = await Promise.all([openReport(room), site.display(room)]);
  for (const page of [report, display]) {
    await sees(page, '2 questions');
    expect(await page.locator('main').innerText()).not.toContain('voter');
  }
  const heights = (await positions(report.locator('.item-card'))).map(({ height }) => height);
  expect(heights).toHaveLength(2);
  expect(Math.max(...heights)).toBeLessThan(160);
});

it('lists what was changed after the first vote, which the display marks', async () => {
  const room = await site.createRoom();
  const poll = await room.open({ title: 'Lunch?' });
  const [voter] = await crowdIn(room, 1);
  await voter.vote(poll, [optionIds(poll)[0]]);
  await room.act(poll, 'close');
  await room.send('PATCH', `/polls/${poll.id}`, { title: 'Dinner?' });
  await room.act(poll, 'reopen');
  const [report, display] = await Promise.all([openReport(room), site.display(room)]);
  await sees(report, /Lunch\?.*became.*Dinner\?/);
  await sees(report, 'closed and opened again');
  await expect.poll(async () => (await lines(display.locator('.display-status'))).join()).toMatch(/Edited/);
});

it('says on every screen when a tie-break decided a runoff round', async () => {
  const room = await site.createRoom();
  const poll = await room.open({ kind: 'ranking', options: ['Ant', 'Bee', 'Cat'] });
  const [ant, bee, cat] = optionIds(poll);
  const ballots = [[ant], [ant], [bee], [cat, ant]];
  await Promise.all((await crowdIn(room, 4)).map((voter, index) => voter.vote(poll, ballots[index])));
  await room.act(poll, 'close');
  const pages = await Promise.all(
    [site.display(room), site.voter(room), openReport(room)].map(async (opening) => {
      const page = await opening;
      await sees(page, 'Tie for last place: the one listed last is out.');
      return page;
    }),
  );
  expect(await pages[2]?.locator('.tie-break').count()).toBe(1);
});

it("prints a long scale's last label whole, and a cloud in full colour with its counts", async () => {
  const room = await site.createRoom();
  await room.open({ kind: 'scale', min: 0, max: 100 });
  const cloud = await room.open({ kind: 'words' });
  const [first, second] = await crowdIn(room, 2);
  await first.vote(cloud, ['calm', 'busy']);
  await second.vote(cloud, ['calm']);
  const report = await openReport(room);
  await expect.poll(() => lines(report.locator('.report-words li'))).toEqual(['calm 2', 'busy 1']);
  expect(await accessibilityFaults(report)).toEqual([]);

  await report.emulateMedia({ media: 'print' });
  const animations = await report
    .locator('.cloud li')
    .evaluateAll((words) => words.map((word) => getComputedStyle(word).animationName));
  expect(animations).toEqual(['none', 'none']);
  await report.setViewportSize({ width: 673, height: 1000 });
  const label = await report.getByText('100', { exact: true }).evaluate((element) => {
    const text = document.createRange();
    text.selectNodeContents(element);
    return text.getBoundingClientRect().right;
  });
  expect(label).toBeLessThanOrEqual(673);
});
