import type { Locator } from 'playwright-core';
import { expect, it } from 'vitest';
import { optionIds } from '../support/api.ts';
import { button, crowdIn, lines, positions, sees, showsBars, typeSizes } from './audience.ts';
import { doubleClick } from './double-click.ts';
import { usePages } from './support.ts';

const site = usePages();

/** Where `text` is drawn inside each match: a box for each line that it takes. */
const boxesOf = (matches: Locator, text: string) =>
  matches.evaluateAll(
    (elements, wanted) =>
      elements.map((element) => {
        const node = [...element.childNodes].find((child) => child.textContent?.includes(wanted)) as Text;
        const range = document.createRange();
        range.setStart(node, node.data.indexOf(wanted));
        range.setEnd(node, node.data.indexOf(wanted) + wanted.length);
        const { left, top } = element.getBoundingClientRect();
        return [...range.getClientRects()].map(({ x, y }) => ({ x: x - left, y: y - top }));
      }),
    text,
  );

it('shows 200 votes to 1 as neither all nor none', async () => {
  const room = await site.createRoom();
  const poll = await room.open({ options: ['Yes', 'No'] });
  const [crowd, display] = await Promise.all([crowdIn(room, 201), site.display(room)]);
  await Promise.all(crowd.map((voter, index) => voter.vote(poll, [optionIds(poll)[index === 0 ? 1 : 0]])));
  await showsBars(display, ['A Yes 200 99.5%', 'B No 1 0.5%']);
});

it('keeps the lines and indentation of a title and its options, on the display and in the report', async () => {
  const room = await site.createRoom();
  const [after, inside] = ['for x in xs:\n    use(x)\nbye()', 'for x in xs:\n    use(x)\n    bye()'];
  await room.open({ title: inside, options: [after, inside] });
  const [display, report] = await Promise.all([site.display(room), site.open(`/r/${room.code}/host#${room.hostKey}`)]);
  await button(report, 'Import & export').click();
  await button(report, 'Open the report').click();

  for (const page of [display, report]) {
    await sees(page, 'Percentages of');
    const texts = page.locator('.display-heading, .report-poll h2, .bar-label bdi');
    await expect
      .poll(async () => (await boxesOf(texts, 'bye()')).flat().map(({ x, y }) => ({ indented: x > 8, below: y > 20 })))
      .toEqual([true, false, true].map((indented) => ({ indented, below: true })));
  }
});

it('keeps the port of the join address on one line', async () => {
  const room = await site.createRoom();
  await room.open();
  const address = (await site.display(room)).locator('.join-address');
  await address.waitFor();
  expect((await boxesOf(address, `:${new URL(site.origin).port}`)).flat()).toHaveLength(1);
});

it('shows a second quiz round alone while it is open, then both with "Correct answer" on one line', async () => {
  const room = await site.createRoom();
  const poll = await room.open({ kind: 'quiz', options: ['Mars', 'Venus'], correct: [1] });
  const [[voter], display] = await Promise.all([crowdIn(room, 1), site.display(room)]);
  await voter.vote(poll, [optionIds(poll)[0]]);
  const again = await room.act(poll, 'rerun');
  await sees(display, 'Round 2');
  await showsBars(display, ['A Mars', 'B Venus']);
  await room.send('PATCH', '', { current: poll.id });
  await sees(display, 'Results appear when the next round closes');
  await room.send('PATCH', '', { current: again.id });

  await voter.vote(again, [optionIds(again)[1]]);
  await room.act(again, 'close');
  await showsBars(display, [
    'A Mars 1 100%',
    'B Venus Correct answer 0 0%',
    'A Mars 0 0%',
    'B Venus Correct answer 1 100%',
  ]);
  const badges = display.locator('.bar-label .badge');
  expect((await boxesOf(badges, 'Correct answer')).map((boxes) => boxes.length)).toEqual([1, 1]);
  const [[badge], [, value]] = await Promise.all([positions(badges), positions(display.locator('.bar-value'))]);
  expect(badge.right).toBeLessThanOrEqual(value.left);
});

it("draws no word of a phone's cloud too small to read, and says how many it left out", async () => {
  const room = await site.createRoom();
  const poll = await room.open({ kind: 'words', maxWords: 10 });
  const words = (group: number) => Array.from({ length: 10 }, (_, index) => `collaboration ${group}${index}`);
  await Promise.all((await crowdIn(room, 9)).map((voter, index) => voter.vote(poll, words(Math.max(0, index - 6)))));
  const phone = await site.voter(room, { viewport: { width: 320, height: 640 } });
  const drawn = phone.locator('.cloud li');
  await drawn.first().waitFor();
  const sizes = await typeSizes(drawn);
  expect(Math.min(...sizes)).toBeGreaterThan(11.9);
  await sees(phone, `+${30 - sizes.length} more`);
});

it('takes a double click on Pause or on Next as one click', async () => {
  const room = await site.createRoom();
  await room.open({ options: Array.from({ length: 100 }, (_, index) => `Option ${index + 1}`) });
  const display = await site.display(room);
  await doubleClick(button(display, 'Pause'));
  expect(await button(display, 'Pause').getAttribute('aria-pressed')).toBe('true');
  const page = async () => Number.parseInt((await lines(display.locator('.pager'))).join(), 10);
  const before = await page();
  await doubleClick(button(display, 'Next'));
  expect(await page()).toBe(before + 1);
});
