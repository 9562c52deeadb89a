import { expect, it } from 'vitest';
import { optionIds } from '../support/api.ts';
import { button, COUNTED, crowdIn, lines, sees, showsBars } from './audience.ts';
import { accessibilityFaults, usePages } from './support.ts';

const site = usePages();

async function talk(fields?: object) {
  const room = await site.createRoom();
  const poll = await room.open(fields);
  const [phone, display] = await Promise.all([site.voter(room), site.display(room)]);
  const isAccessible = async () =>
    expect((await Promise.all([phone, display].map(accessibilityFaults))).flat()).toEqual([]);
  return { room, poll, phone, display, isAccessible };
}

it('counts one tap each from two phones on plain HTTP, and follows a change and a retraction', async () => {
  const { room, phone, display, isAccessible } = await talk();
  const other = await site.voter(room);
  expect(await phone.evaluate(() => isSecureContext)).toBe(false);

  await button(phone, 'Tea').tap();
  await button(other, 'Coffee').press('Enter');
  await Promise.all([sees(phone, COUNTED), sees(other, COUNTED), sees(display, '2 here')]);
  await showsBars(display, ['A Tea 1 50%', 'B Coffee 1 50%', 'C Water 0 0%']);
  await isAccessible();

  await button(phone, 'Coffee').tap();
  await showsBars(other, ['A Tea 0 0%', 'B Coffee 2 100%', 'C Water 0 0%']);
  await button(other, 'Take back').tap();
  await sees(other, 'Your vote is taken back');
  await showsBars(display, ['A Tea 0 0%', 'B Coffee 1 100%', 'C Water 0 0%']);
});

it('gives percentages of the voters when each may tick several options', async () => {
  const { room, poll, phone, display } = await talk({ maxChoices: 2 });
  const [other] = await crowdIn(room, 1);
  await other.vote(poll, optionIds(poll).slice(1));
  await button(phone, 'Tea').tap();
  await button(phone, 'Coffee').tap();
  await sees(phone, 'Not sent yet');
  expect(await button(phone, 'Water').isDisabled()).toBe(true);
  await button(phone, 'Send').tap();
  await showsBars(display, ['A Tea 1 50%', 'B Coffee 2 100%', 'C Water 1 50%']);
  await sees(display, 'Percentages of 2 voters');
});

it('ranks by touch and by keyboard, and shows a tied runoff as a tie', async () => {
  const { room, poll, phone, display, isAccessible } = await talk({ kind: 'ranking', options: ['Ant', 'Bee', 'Cat'] });
  await button(phone, /^Cat/).tap();
  await button(phone, /^Ant/).press('Space');
  await button(phone, /^Bee/).tap();
  await button(phone, /Move up: .Bee/).focus();
  await phone.keyboard.press('Enter');
  await phone.keyboard.press('Enter');
  await expect.poll(() => lines(phone.locator('.rank-row'))).toEqual(['1 Bee', '2 Cat', '3 Ant']);
  await button(phone, 'Send').tap();
  await showsBars(display, ['1 Bee 2', '2 Cat 1', '3 Ant 0']);
  expect(await lines(display.locator('.ranking-winner'))).toEqual(['Beats every other (Condorcet) Bee']);
  await button(phone, 'Head to head').tap();
  await isAccessible();

  const [other] = await crowdIn(room, 1);
  await other.vote(poll, optionIds(poll).slice(0, 1));
  await room.act(poll, 'close');
  await expect.poll(() => lines(display.locator('.ranking-winner'))).toEqual(['Tie for the win Ant and Bee']);
  await button(display, 'Head to head').click();
  await isAccessible();
});

it('takes stars by touch and a long scale by keyboard', async () => {
  const { room, phone, display, isAccessible } = await talk({ kind: 'scale', style: 'stars', minLabel: 'Poor' });
  await button(phone, '4 stars').tap();
  await expect.poll(() => lines(display.locator('.averages div'))).toEqual(['Mean 4', 'Median 4']);
  await isAccessible();

  const long = await room.open({ kind: 'scale', min: 0, max: 100 });
  await phone.getByRole('slider').press('ArrowRight');
  await button(phone, 'Send').press('Enter');
  await sees(phone, COUNTED);
  expect((await room.results(long)).mean).toBe(51);
});

it('draws each word whole, and refuses one that is too long before it is sent', async () => {
  const { phone, display, isAccessible } = await talk({ kind: 'words' });
  await phone.getByLabel('Entry 1').fill('x'.repeat(41));
  await sees(phone, 'Too long');
  expect(await button(phone, 'Send').isDisabled()).toBe(true);

  const words = ['C++', 'مرحبا', '👍🏽'.repeat(40)];
  for (const [index, word] of words.entries()) await phone.getByLabel(`Entry ${index + 1}`).fill(word);
  await phone.keyboard.press('Enter');
  await expect.poll(async () => (await display.locator('.cloud bdi').allTextContents()).sort()).toEqual(words.sort());
  await isAccessible();
});

it('puts an open answer on the wall', async () => {
  const { phone, display, isAccessible } = await talk({ kind: 'text' });
  await phone.getByLabel('Your answer').fill('Shorter meetings');
  await button(phone, 'Send').tap();
  await Promise.all([sees(phone, COUNTED), sees(display, 'Shorter meetings')]);
  await isAccessible();
});

it('shows a question to its author alone until the host approves it, then takes upvotes', async () => {
  const { room, poll, phone, display, isAccessible } = await talk({ kind: 'board', moderation: 'approve' });
  await phone.getByLabel('Your question').fill('When is lunch?');
  await phone.getByLabel('Name').fill('Ada');
  await button(phone, 'Send').tap();
  await sees(phone, 'Waiting for approval');
  await sees(display, 'Nothing here yet');

  const [{ id }] = (await room.results(poll)).moderation.queue;
  const moderate = (changes) => room.send('PATCH', `/polls/${poll.id}/items/${id}`, changes);
  const card = () => lines(display.locator('.item-card'));
  await moderate({ state: 'visible', pinned: true, answered: true });
  await button(phone, 'Upvote').tap();
  await expect.poll(card).toEqual(['When is lunch? Pinned Answered Ada 1']);
  await isAccessible();
  await button(phone, 'Upvote').tap();
  await expect.poll(card).toEqual(['When is lunch? Pinned Answered Ada 0']);

  await moderate({ state: 'hidden' });
  await Promise.all([sees(phone, 'Hidden by the host'), sees(display, 'Nothing here yet')]);
});

it('keeps a question on a private board off the display, and promises its author no approval', async () => {
  const { phone, display } = await talk({ kind: 'board', moderation: 'private' });
  await phone.getByLabel('Your question').fill('For the staff');
  await button(phone, 'Send').tap();
  await button(phone, 'Edit').waitFor();
  expect(await lines(phone.locator('.item-card'))).toEqual(['For the staff Only the host sees it Edit']);
  await sees(display, 'Only the host sees what is sent');
});

it('keeps the focus while an author corrects and withdraws a question, and then no longer calls it sent', async () => {
  const { phone } = await talk({ kind: 'board', moderation: 'private' });
  const hasFocus = (selector: string) => phone.locator(`${selector}:focus`).waitFor({ state: 'attached' });
  const press = (name: string) => phone.getByRole('button', { name, disabled: false }).press('Enter');
  await phone.getByLabel('Your question').fill('For the staff');
  await press('Send');
  await phone.locator('.board-submit .outcome', { hasText: 'Sent' }).waitFor();
  await press('Edit');
  await hasFocus('.own-item textarea');
  await press('Save');
  await hasFocus('.own-item-edit');
  await press('Edit');
  await press('Withdraw');
  await sees(phone, 'Withdraw it for good?');
  await hasFocus('.own-item');
  await press('Withdraw');
  await phone.locator('.item-card').waitFor({ state: 'detached' });
  await hasFocus('.item-list');
  expect(await lines(phone.locator('.board-submit .outcome'))).toEqual(['']);
});

it('runs a quiz: an answer before any nickname, then the verdict, the points and the leaderboard', async () => {
  const quiz = { kind: 'quiz', options: ['Mars', 'Venus'], correct: [1], speedPoints: 0, seconds: 600 };
  const { room, poll, phone, display, isAccessible } = await talk(quiz);
  await button(phone, 'Venus').tap();
  await sees(phone, COUNTED);
  expect(await button(phone, 'Mars').isDisabled()).toBe(true);
  await phone.getByLabel('Nickname').fill('Ada');
  await phone.keyboard.press('Enter');
  await sees(phone, 'Saved');
  await showsBars(display, ['A Mars', 'B Venus']);
  await isAccessible();

  await room.act(poll, 'close');
  await expect.poll(() => lines(phone.locator('.verdict'))).toEqual(['Correct 500 points · Your rank: 1 of 1']);
  await showsBars(display, ['A Mars 0 0%', 'B Venus Correct answer 1 100%']);
  await isAccessible();

  const second = await room.open(quiz);
  await button(phone, 'Mars').tap();
  await sees(phone, COUNTED);
  await room.act(second, 'close');
  await expect.poll(() => lines(phone.locator('.verdict'))).toEqual(['Not correct 0 points · Your rank: 1 of 1']);
  await room.send('PATCH', '', { screen: 'leaderboard' });
  await expect.poll(() => lines(display.locator('.podium > li'))).toEqual(['1 Ada 500']);
  await showsBars(phone, ['1 Ada You 500']);
  expect(await accessibilityFaults(display)).toEqual([]);
});
