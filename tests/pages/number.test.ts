import { expect, it } from 'vitest';
import { button, COUNTED, crowdIn, lines, positions, sees } from './audience.ts';
import { field, hostPages, pollsOf } from './host-support.ts';
import { accessibilityFaults, usePages } from './support.ts';

const site = usePages();
const { openHost } = hostPages(site);

it('tells a voter what is wrong with a typed number, and shows how it was understood', async () => {
  const room = await site.createRoom();
  const poll = await room.open({ kind: 'number', title: 'How long is the Rhine?', max: 1e9, unit: 'km' });
  const [phone, german, display] = await Promise.all([
    site.voter(room),
    site.voter(room, { locale: 'de-DE' }),
    site.display(room),
  ]);
  async function typing(page, text, note) {
    await page.getByRole('textbox').fill(text);
    await expect.poll(() => lines(page.locator('.number-note'))).toEqual([note]);
  }

  await typing(phone, 'lots', 'This is not a number. Write it like 1234.5.');
  await typing(phone, '2,000,000,000', 'Enter a number, 1,000,000,000 or less.');
  await typing(phone, '1,234', 'This can be read in two ways. Which do you mean?');
  await phone.keyboard.press('Enter');
  expect(await button(phone, 'Send').isDisabled()).toBe(true);
  expect(await accessibilityFaults(phone)).toEqual([]);
  await button(phone, /^1234/).tap();
  await button(phone, 'Send').tap();
  await sees(phone, COUNTED);

  await typing(german, '1.100,5', 'Verstanden als 1100,5 km');
  await button(german, 'Vorzeichen wechseln').tap();
  await german.reload();
  await expect.poll(() => lines(german.locator('.number-note'))).toEqual(['Verstanden als -1100,5 km']);
  await german.getByRole('textbox').press('Enter');
  await expect.poll(() => room.results(poll)).toMatchObject({ voters: 2, mean: 66.75 });
  await room.act(poll, 'close');
  await expect.poll(() => lines(display.locator('.averages div'))).toEqual(['Median 66.75 km', 'Mean 66.75 km']);
  expect(await accessibilityFaults(display)).toEqual([]);
});

it('keeps the labels of its histogram apart on a phone', async () => {
  const room = await site.createRoom();
  const poll = await room.open({ kind: 'number', title: 'How long is the Rhine?' });
  const answers = [800, 1000, 1200, 1233, 1300, 1400, 1600, 2000, 1e11];
  const [phone, crowd] = await Promise.all([site.voter(room), crowdIn(room, answers.length)]);
  await Promise.all(answers.map((answer, index) => crowd[index].vote(poll, answer)));
  await room.act(poll, 'close');
  await expect.poll(() => lines(phone.locator('.averages div'))).toContain('Median 1300');
  const boxes = await positions(phone.locator('.histogram-value bdi:not(:empty)'));
  expect(boxes.length).toBeGreaterThan(2);
  expect(Math.min(...boxes.slice(1).map(({ left }, index) => left - boxes[index].right))).toBeGreaterThan(4);
});

it('runs an estimate with a right value from the editor to the leaderboard, and corrects it', async () => {
  const room = await site.createRoom();
  const host = await openHost(room);
  await button(host, /^Number/).click();
  await field(host, 'Question').fill('When was the first landing on the Moon?');
  await field(host, 'Right answer').fill('1,969');
  await field(host, 'Tolerance').fill('0.5');
  await button(host, /^Save$/).click();
  await sees(host, 'Enter a number such as 1234.5, with no commas.');
  await field(host, 'Right answer').fill('1969');
  await button(host, /^Save$/).click();
  await expect
    .poll(() => pollsOf(room))
    .toMatchObject([{ scored: true, min: null, correct: 1969, tolerance: 0.5, results: 'after-close' }]);

  const [poll] = await pollsOf(room);
  await room.act(poll, 'open');
  const [phone, display, crowd] = await Promise.all([site.voter(room), site.display(room), crowdIn(room, 5)]);
  await Promise.all([1965, 1969, 1969, 1972, 99_999].map((answer, index) => crowd[index].vote(poll, answer)));
  await field(phone, 'Your answer').fill('1968');
  await button(phone, 'Send').tap();
  await sees(phone, COUNTED);
  await sees(display, 'Results appear when voting closes.');
  await room.act(poll, 'close');
  await expect.poll(() => lines(phone.locator('.verdict'))).toEqual(['Not correct 0 points · Your rank: 3 of 6']);

  await room.send('PATCH', `/polls/${poll.id}`, { tolerance: 1 });
  await expect.poll(() => lines(phone.locator('.verdict strong'))).toEqual(['Correct']);
  expect(await lines(phone.locator('.poll-history li'))).toEqual(['The tolerance 0.5 became 1.']);
  await expect
    .poll(() => lines(display.locator('.number-solution')))
    .toEqual(['Correct answer 1969 ± 1 Correct: 3 of 6']);
  expect((await lines(display.locator('.histogram .visually-hidden'))).at(-1)).toBe('≥ 1973: 1 vote');
  expect((await Promise.all([phone, display].map(accessibilityFaults))).flat()).toEqual([]);
});
