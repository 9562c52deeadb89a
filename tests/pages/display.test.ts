import { createHostApi } from 'tallyroom-client';
import { expect, it } from 'vitest';
import { optionIds } from '../support/api.ts';
import { button, crowdIn, lines, positions, sees, showsBars, typeSizes } from './audience.ts';
import { accessibilityFaults, PROJECTOR, usePages } from './support.ts';

const site = usePages();

/** A display whose clock the test can wind on. */
async function untouchedDisplay(room) {
  const display = await site.display(room);
  await display.clock.install();
  await display.reload();
  const showsInTime = (text: string) =>
    expect
      .poll(async () => {
        const shown = (await lines(display.locator('main'))).join();
        if (!shown.includes(text)) await display.clock.runFor(2000);
        return shown;
      })
      .toContain(text);
  return { display, showsInTime };
}

it('clears its key from the address, survives a reload without storage, and says when the key is replaced', async () => {
  const room = await site.createRoom();
  const display = await site.display(room, { blockStorage: true });
  await sees(display, room.code);
  expect(display.url()).toBe(`${site.origin}/r/${room.code}/display`);
  await display.reload();
  await sees(display, new URL(site.origin).host);
  expect(await accessibilityFaults(display)).toEqual([]);

  await createHostApi(site.url, room.code, room.hostKey).replaceDisplayKey();
  await sees(display, 'has been replaced');
});

it('shows what the host chooses: a poll, how to join, or nothing', async () => {
  const room = await site.createRoom();
  await room.open({ results: 'host' });
  const display = await site.display(room);
  await showsBars(display, ['A Tea', 'B Coffee', 'C Water']);
  await sees(display, 'Results appear when the host shows them');
  await room.send('PATCH', '', { screen: 'blank' });
  await display.getByRole('img', { name: 'QR code' }).waitFor({ state: 'detached' });
  await room.send('PATCH', '', { screen: 'poll', current: (await room.draft()).id });
  await display.getByRole('heading', { name: 'Test room' }).waitFor();
});

it('turns through 20 long options under a 500-character question, in type that a hall can read', async () => {
  const room = await site.createRoom();
  const filler = 'and a few more words '.repeat(24);
  const options = Array.from({ length: 20 }, (_, index) => `Option ${index} ${filler}`.slice(0, 200).trim());
  await room.open({ title: filler.slice(0, 500), options });
  const { display, showsInTime } = await untouchedDisplay(room);
  const labels = display.locator('.bar-label');

  const seen: string[] = [];
  while (seen.length < options.length) {
    await showsInTime(`Option ${seen.length} `);
    seen.push(...(await lines(labels)));
    expect(Math.min(...(await typeSizes(labels)))).toBeGreaterThanOrEqual(17);
    const [heading] = await positions(display.getByRole('heading'));
    const [caption] = await positions(display.locator('.chart-caption'));
    expect(caption.bottom).toBeLessThanOrEqual(PROJECTOR.viewport.height);
    for (const { top, bottom, right } of await positions(labels)) {
      expect(top).toBeGreaterThanOrEqual(heading.bottom);
      expect(bottom).toBeLessThanOrEqual(caption.top);
      expect(right).toBeLessThanOrEqual(heading.right);
    }
  }
  expect(seen).toEqual(options);
});

it('turns its own pages: to the last of 100 options, and through every count of a ranking', async () => {
  const room = await site.createRoom();
  await room.open({ options: Array.from({ length: 100 }, (_, index) => `Option ${index + 1}`) });
  const { showsInTime } = await untouchedDisplay(room);
  await showsInTime('Option 100');

  const poll = await room.open({ kind: 'ranking', options: ['Ant', 'Bee', 'Cat'] });
  const [ant, bee, cat] = optionIds(poll);
  const ballots = [[ant], [ant], [bee], [bee], [cat, bee]];
  await Promise.all((await crowdIn(room, 5)).map((voter, index) => voter.vote(poll, ballots[index])));
  await room.act(poll, 'close');
  await showsInTime('Runoff winner Bee Ant 2 40% Bee 2 40% Cat Out 1 20%');
  await showsInTime('Ant 2 40% Bee 3 60% Cat Out');
  await showsInTime('1 Bee 5 2 Ant 4 3 Cat 2');
  await showsInTime('A Ant – 2 2 B Bee 3 – 2 C Cat 1 1 –');
});

it('reaches the oldest answer on a wall, and takes it down when the host hides it', async () => {
  const room = await site.createRoom();
  const poll = await room.open({ kind: 'text' });
  const [first, ...others] = await crowdIn(room, 53);
  await first.vote(poll, 'The oldest');
  const [{ id }] = (await room.results(poll)).items;
  await Promise.all(others.map((voter, index) => voter.vote(poll, `Answer ${index}`)));
  const { display, showsInTime } = await untouchedDisplay(room);
  await showsInTime('6 of 6');
  await button(display, 'Pause').click();
  await sees(display, 'The oldest');
  await room.send('PATCH', `/polls/${poll.id}/items/${id}`, { state: 'hidden' });
  await expect.poll(() => display.locator('.item-card').count()).toBe(2);
  expect(await display.getByText('The oldest').count()).toBe(0);
});

it('turns through a board, back to its leaders in between, and stays on a pinned item', async () => {
  const room = await site.createRoom();
  const poll = await room.open({ kind: 'board' });
  const items = [];
  for (const text of 'ABCDEFGHIJKLM')
    items.push(await room.send('POST', `/polls/${poll.id}/items`, { text: `Item ${text}` }));
  const { display, showsInTime } = await untouchedDisplay(room);
  for (const text of ['Item G', 'Item A', 'Item M']) await showsInTime(text);

  await room.send('PATCH', `/polls/${poll.id}/items/${items[7].id}`, { pinned: true });
  await sees(display, '+7 more');
  for (let turn = 0; turn < 3; turn++) {
    await display.clock.runFor(11_000);
    expect((await lines(display.locator('.item-text')))[0]).toBe('Item H');
  }
});

it('puts an old pinned question first on a board of 55 with hidden votes, and turns on once it is answered', async () => {
  const room = await site.createRoom();
  const poll = await room.open({ kind: 'board', results: 'host' });
  const add = (text: string) => room.send('POST', `/polls/${poll.id}/items`, { text });
  const oldest = await add('The oldest');
  await Promise.all(Array.from({ length: 54 }, (_, index) => add(`Question ${index}`)));
  const { display, showsInTime } = await untouchedDisplay(room);
  await showsInTime('55 questions');
  await showsInTime('2 of 9');

  await room.send('PATCH', `/polls/${poll.id}/items/${oldest.id}`, { pinned: true });
  await sees(display, '+49 more');
  expect((await lines(display.locator('.item-text')))[0]).toBe('The oldest');
  await room.send('PATCH', `/polls/${poll.id}/items/${oldest.id}`, { answered: true });
  await showsInTime('3 of 9');
});

it('goes back to a pinned answer on a wall and stays there, and keeps 200 line breaks a small card', async () => {
  const room = await site.createRoom();
  const poll = await room.open({ kind: 'text' });
  const [first, ...others] = await crowdIn(room, 12);
  await first.vote(poll, `The${'\n'.repeat(200)}oldest`);
  const [{ id }] = (await room.results(poll)).items;
  await Promise.all(others.map((voter, index) => voter.vote(poll, `Answer ${index}`)));
  const { display, showsInTime } = await untouchedDisplay(room);
  await showsInTime('2 of 2');

  await room.send('PATCH', `/polls/${poll.id}/items/${id}`, { pinned: true });
  await sees(display, 'Pinned');
  await display.clock.runFor(11_000);
  expect((await lines(display.locator('.item-text')))[0]).toBe('The oldest');
  expect((await positions(display.locator('.item-card')))[0].height).toBeLessThan(200);
});

it('keeps the rows of two rounds level when only one caption wraps', async () => {
  const room = await site.createRoom();
  const poll = await room.open({ maxChoices: 2 });
  const crowd = await crowdIn(room, 10);
  await Promise.all(crowd.map((voter) => voter.vote(poll, [optionIds(poll)[0]])));
  const again = await room.act(poll, 'rerun');
  await crowd[0].vote(again, [optionIds(again)[0]]);
  const display = await site.display(room);
  await sees(display, 'Percentages of 1 voter');
  const tops = (await positions(display.locator('.bar-track'))).map(({ top }) => top);
  expect(tops).toHaveLength(6);
  expect(tops.slice(3)).toEqual(tops.slice(0, 3));
});

it('shows a second round beside the first', async () => {
  const room = await site.createRoom();
  const poll = await room.open({ options: ['Yes', 'No'] });
  const [[voter], display] = await Promise.all([crowdIn(room, 1), site.display(room)]);
  await voter.vote(poll, [optionIds(poll)[0]]);
  const again = await room.act(poll, 'rerun');
  await voter.vote(again, [optionIds(again)[1]]);
  await showsBars(display, ['A Yes 1 100%', 'B No 0 0%', 'A Yes 0 0%', 'B No 1 100%']);
  const [left, right] = await positions(display.locator('.bar-list'));
  expect(left.right).toBeLessThan(right.left);
});

it("counts down by the server's clock on a device whose own is an hour out", async () => {
  const room = await site.createRoom();
  await room.open({ seconds: 600 });
  const display = await site.display(room);
  await display.clock.install({ time: Date.now() + 3_600_000 });
  await display.reload();
  expect(await display.getByRole('timer').innerText()).toMatch(/^(10:00|9:\d\d)$/);
});

it("keeps users' text as text, and shows reactions", async () => {
  const room = await site.createRoom({ title: '<b>Room</b>' });
  const markup = '<img src=x onerror=alert(1)><style>*{color:red}</style> {n} $&';
  await room.open({ kind: 'ranking', title: markup, options: [markup, 'Plain'] });
  const [phone, display] = await Promise.all([site.voter(room), site.display(room)]);
  await button(phone, /^<img/).tap();
  await button(phone, 'Send').tap();
  await expect.poll(() => lines(display.locator('.ranking-winner b'))).toEqual([markup]);

  await room.open({ kind: 'board', title: markup });
  await phone.getByLabel('Your question').fill(markup);
  await button(phone, 'Send').tap();
  for (const page of [phone, display]) {
    await expect.poll(() => lines(page.locator('.item-text'))).toEqual([markup]);
    expect(await page.locator('img, style').count()).toBe(0);
  }
  await Promise.all([sees(display, '🎉'), button(phone, '🎉').tap()]);
});

it('says when it has lost the server, and carries on when it is back', async () => {
  const room = await site.createRoom();
  await room.open();
  const display = await site.display(room);
  await sees(display, 'Tea');
  await site.whileDown(() => sees(display, 'Connection lost'));
  await room.open({ title: 'Still there?' });
  await sees(display, 'Still there?');
  expect(await display.getByText('Connection lost').count()).toBe(0);
});
