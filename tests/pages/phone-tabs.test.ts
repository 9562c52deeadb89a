import { expect, it } from 'vitest';
import { button, COUNTED, lines, sees, showsBars } from './audience.ts';
import { accessibilityFaults, usePages } from './support.ts';

const site = usePages();

const tabs = (phone) => phone.getByRole('navigation', { name: 'Sections' }).getByRole('button');
const heading = (phone, name: string) => phone.getByRole('heading', { name }).waitFor();

it('keeps Q&A on a tab, and lets a voter finish their question before the next poll', async () => {
  const room = await site.createRoom();
  await room.open({ kind: 'board', title: 'Ask us' });
  const phone = await site.voter(room);
  await phone.getByLabel('Your question or idea').fill('Why is the sk');
  expect(await tabs(phone).count()).toBe(0);

  await room.open({ title: 'Drinks?' });
  await expect.poll(() => lines(tabs(phone))).toEqual(['Live Open', 'Q&A']);
  await phone.keyboard.type('y blue?');
  await button(phone, 'Send').press('Enter');
  await phone.locator('.item-text').getByText('Why is the sky blue?').waitFor();
  await button(phone, 'Edit').waitFor();
  expect(await accessibilityFaults(phone)).toEqual([]);

  await room.open({ title: 'Snacks?' });
  await heading(phone, 'Snacks?');
  await button(phone, 'Q&A').press('Enter');
  await heading(phone, 'Ask us');
});

it('lets a voter look back at their answers and the results, until a new poll opens', async () => {
  const room = await site.createRoom();
  const first = await room.open({ title: 'Drinks?' });
  const phone = await site.voter(room);
  await button(phone, 'Tea').press('Enter');
  await sees(phone, COUNTED);
  await room.send('POST', `/polls/${first.id}/close`);
  const secret = await room.open({ title: 'Secret?', results: 'host' });
  await room.send('POST', `/polls/${secret.id}/close`);
  await room.draft({ title: 'Not yet' });
  await room.open({ title: 'Now?' });
  await phone.reload();

  await button(phone, 'Earlier').press('Enter');
  const listed = phone.getByRole('main').getByRole('button');
  await expect.poll(() => lines(listed)).toEqual(['Secret? You did not answer.', 'Drinks? Tea']);
  expect(await accessibilityFaults(phone)).toEqual([]);
  await button(phone, 'Secret?').press('Enter');
  await sees(phone, 'Results appear when the host shows them');
  await button(phone, 'All earlier polls').press('Enter');
  await button(phone, 'Drinks?').press('Enter');
  await showsBars(phone, ['A Tea 1 100%', 'B Coffee 0 0%', 'C Water 0 0%']);

  await room.open({ title: 'Next?' });
  await heading(phone, 'Next?');
});

it('fetches the polls that closed too long ago to be on the phone', async () => {
  const room = await site.createRoom();
  for (let number = 1; number <= 12; number++) await room.act(await room.open({ title: `Poll ${number}?` }), 'close');
  await room.draft({ title: 'Not yet' });
  const phone = await site.voter(room);
  await button(phone, 'Earlier').press('Enter');
  await button(phone, 'Show older polls').press('Enter');
  await expect.poll(() => phone.getByRole('main').getByRole('button').count()).toBe(11);
  await button(phone, 'Poll 1?').press('Enter');
  await showsBars(phone, ['A Tea 0 0%', 'B Coffee 0 0%', 'C Water 0 0%']);
});

it('keeps what sticks to the top and the foot of a long form clear of the header and the reactions', async () => {
  const room = await site.createRoom();
  const options = Array.from({ length: 12 }, (_, index) => `Option ${index}`);
  const phone = await site.voter(room, { viewport: { width: 360, height: 400 } });
  async function gapBetween(upper: string, lower: string) {
    const [above, below] = await Promise.all([upper, lower].map((each) => phone.locator(each).boundingBox()));
    return Math.abs(Math.round(below.y - above.y - above.height));
  }

  await room.open({ options, maxChoices: 2, seconds: 600 });
  await button(phone, 'Option 6').tap();
  await phone.evaluate(() => scrollTo(0, 200));
  await expect.poll(() => gapBetween('.voter-header', '.voter-status')).toBe(0);
  await expect.poll(() => gapBetween('.ballot-bar', '.reaction-bar')).toBe(0);
});
