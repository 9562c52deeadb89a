import { expect, it } from 'vitest';
import { button, COUNTED, lines, sees } from './audience.ts';
import { accessibilityFaults, usePages } from './support.ts';

const site = usePages();
const tells = (phone, expected: string[]) =>
  expect.poll(() => lines(phone.locator('.not-counted .stack > *'))).toEqual(expected);

async function goOffline(phone) {
  await phone.context().setOffline(true);
  await sees(phone, 'Offline');
}

it('gives the reason and the text after the host has moved on, until the poll is reopened', async () => {
  const room = await site.createRoom();
  const poll = await room.open({ kind: 'text', title: 'Thoughts?' });
  const phone = await site.voter(room);
  await phone.getByLabel('Your answer').fill('Shorter meetings');
  await goOffline(phone);
  await button(phone, 'Send').tap();
  await room.act(poll, 'close');
  await room.open({ title: 'Drinks?' });
  await phone.context().setOffline(false);
  await tells(phone, ['Not counted. Voting had closed. Thoughts? Shorter meetings']);
  await phone.getByRole('heading', { name: 'Drinks?' }).waitFor();
  expect(await accessibilityFaults(phone)).toEqual([]);

  await room.act(poll, 'reopen');
  await tells(phone, []);
  await button(phone, 'Thoughts?').tap();
  expect(await phone.getByLabel('Your answer').inputValue()).toBe('Shorter meetings');
  await room.act(poll, 'close');
  await sees(phone, 'You did not answer');
  await tells(phone, []);
});

it('names the choice made in a poll that was deleted, also after a reload, until it is dismissed', async () => {
  const room = await site.createRoom();
  const poll = await room.open({ title: 'Drinks?' });
  const phone = await site.voter(room);
  await button(phone, 'Tea').waitFor();
  await goOffline(phone);
  await button(phone, 'Tea').tap();
  await sees(phone, 'Waiting for the network');
  const [context, url] = [phone.context(), phone.url()];
  await phone.close();
  await room.send('DELETE', `/polls/${poll.id}`);
  await context.setOffline(false);
  const later = await context.newPage();
  await later.goto(url);
  await tells(later, ['Not counted. This has been removed. Drinks? Tea']);
  await button(later, 'Dismiss').tap();
  await tells(later, []);
});

it('lists each question asked too late, and hands both back when the board reopens', async () => {
  const room = await site.createRoom();
  const poll = await room.open({ kind: 'board', title: 'Q&A' });
  const phone = await site.voter(room);
  const field = phone.getByLabel('Your question');
  await field.waitFor();
  await goOffline(phone);
  for (const text of ['Why?', 'How?']) {
    await field.fill(text);
    await button(phone, 'Send').press('Enter');
  }
  await room.act(poll, 'close');
  await phone.context().setOffline(false);
  await tells(phone, ['Not counted. Questions had closed. Q&A Why?', 'Not counted. Questions had closed. Q&A How?']);
  await room.act(poll, 'reopen');
  await tells(phone, []);
  expect((await field.inputValue()).split('\n').sort()).toEqual(['How?', 'Why?']);
});

it('names the option as it was before an edit, and says no more once the voter has voted again', async () => {
  const room = await site.createRoom();
  const poll = await room.open({ title: 'Drinks?' });
  const phone = await site.voter(room);
  await button(phone, 'Tea').waitFor();
  await goOffline(phone);
  await button(phone, 'Tea').tap();
  await room.send('PATCH', `/polls/${poll.id}`, { options: ['Milk', 'Juice'] });
  await phone.context().setOffline(false);
  await tells(phone, ['Not counted. The host changed the question. Please answer again. Drinks? Tea']);
  await button(phone, 'Milk').tap();
  await sees(phone, COUNTED);
  await tells(phone, []);
});

it('does not publish a question that was written as private, and hands it back', async () => {
  const room = await site.createRoom();
  const poll = await room.open({ kind: 'board', title: 'Q&A', moderation: 'private' });
  const phone = await site.voter(room);
  await phone.getByLabel('Your question').fill('About my pay');
  await goOffline(phone);
  await button(phone, 'Send').tap();
  await room.send('PATCH', `/polls/${poll.id}`, { moderation: 'none' });
  await phone.context().setOffline(false);
  await tells(phone, ['Not counted. The host changed the question. Please answer again. Q&A About my pay']);
  await sees(phone, 'Everyone here can read it right away');
  expect(await phone.getByLabel('Your question').inputValue()).toBe('About my pay');
  expect((await room.results(poll)).total).toBe(0);
});
