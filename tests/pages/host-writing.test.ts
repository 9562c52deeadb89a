import { describe, expect, it } from 'vitest';
import { button, field, holdRequest, hostPages, pollsOf } from './host-support.ts';
import { accessibilityFaults, usePages } from './support.ts';

const site = usePages();
const { openHost, voterIn, loseNextReply } = hostPages(site);

describe('the host’s writing', () => {
  it('is kept when two tabs each write a new poll', async () => {
    const room = await site.createRoom();
    const first = await openHost(room);
    const second = await first.context().newPage();
    await second.goto(first.url());
    for (const page of [first, second]) await page.getByRole('button', { name: 'Open text' }).click();
    await field(first, 'Question').fill('From the first');
    await second.locator('.poll-name', { hasText: 'From the first' }).waitFor();
    await field(second, 'Question').fill('From the second');
    await button(second, 'Save').click();
    await button(second, 'Edit').waitFor();
    await first.reload();
    await button(first, 'Save').click();
    await expect.poll(() => pollsOf(room)).toMatchObject([{ title: 'From the second' }, { title: 'From the first' }]);
  });

  it('makes one draft when the reply to Save is lost, and the host reloads and saves again', async () => {
    const room = await site.createRoom();
    const page = await openHost(room);
    await page.getByRole('button', { name: 'Multiple choice' }).click();
    await field(page, 'Question').fill('Lunch?');
    await field(page, 'Option 1').fill('Soup');
    await field(page, 'Option 2').fill('Salad');
    // The server gets the request, and the page goes on waiting.
    await page.route(
      '**/polls',
      (route) => route.fetch({ url: route.request().url().replace(site.origin, site.url) }),
      { times: 1 },
    );
    await button(page, 'Save').click();
    await expect.poll(() => pollsOf(room)).toHaveLength(1);
    await page.reload();
    await button(page, 'Save').click();
    await button(page, 'Edit').waitFor();
    expect(await pollsOf(room)).toMatchObject([{ title: 'Lunch?' }]);
  });

  it('is kept when it is typed during a slow Save, with its lines and indentation', async () => {
    const room = await site.createRoom();
    const page = await openHost(room);
    await page.getByRole('button', { name: 'Multiple choice' }).click();
    await field(page, 'Question').fill('  Which ends?\n  Think.');
    await field(page, 'Option 1').fill('pass');
    await field(page, 'Option 2').fill('for x in xs:');
    const saving = await holdRequest(page, '**/polls');
    await button(page, 'Save').click();
    await saving.sent;
    await field(page, 'Option 2').press('End');
    await page.keyboard.press('Shift+Enter');
    await page.keyboard.type('    use');
    saving.release();
    await page.getByText('Saved, apart from what you have typed since.').waitFor();
    await page.keyboard.type('(x)\nbye()');
    await button(page, 'Save').click();
    await button(page, 'Edit').waitFor();
    expect(await pollsOf(room)).toMatchObject([
      { options: [{ label: 'pass' }, { label: 'for x in xs:\n    use(x)\nbye()' }] },
    ]);
    expect(await page.locator('.poll-name, .poll-detail > h2').allInnerTexts()).toEqual([
      '  Which ends?\n  Think.',
      '  Which ends?\n  Think.',
    ]);
  });

  it('is asked about before a board’s items go with its kind, and a countdown of “1e” is refused', async () => {
    const room = await site.createRoom();
    const board = await room.draft({ kind: 'board' });
    await room.send('POST', `/polls/${board.id}/items`, { text: 'Dark mode' });
    const page = await openHost(room);
    await button(page, 'Edit').click();
    await field(page, 'Kind').selectOption({ label: 'Open text' });
    await field(page, 'Countdown in seconds').pressSequentially('1e');
    await button(page, 'Save').click();
    await page.getByText('Enter a whole number').waitFor();
    await field(page, 'Countdown in seconds').fill('10');
    await button(page, 'Save').click();
    await page.getByText('deletes the 1 item on it').waitFor();
    expect((await room.results(board)).total).toBe(1);
    await button(page, 'Delete them and save').click();
    await expect.poll(() => pollsOf(room)).toMatchObject([{ kind: 'text', seconds: 10 }]);
  });
});

it('shows a co-host’s change to the same question or room name, and replaces it only when told to', async () => {
  const room = await site.createRoom();
  const poll = await room.draft();
  const page = await openHost(room);
  await button(page, 'Edit').click();
  await field(page, 'Question').fill('Mine');
  const saving = await holdRequest(page, `**/polls/${poll.id}`);
  await button(page, 'Save').click();
  await saving.sent;
  await room.send('PATCH', `/polls/${poll.id}`, { title: 'Theirs', seconds: 30 });
  saving.release();
  await page.getByText('Question: “Theirs”').waitFor();
  expect(await pollsOf(room)).toMatchObject([{ title: 'Theirs' }]);
  expect(await accessibilityFaults(page)).toEqual([]);
  await button(page, 'Replace theirs with mine').click();
  await expect.poll(() => pollsOf(room)).toMatchObject([{ title: 'Mine', seconds: 30 }]);

  await button(page, 'Settings').click();
  await field(page, 'Room name').fill('My room');
  await room.send('PATCH', '', { title: 'Their room' });
  await page.getByText('Another host has changed this to “Their room”').waitFor();
  await button(page, 'Rename').click();
  await page.getByRole('alert').waitFor();
  await button(page, 'Replace theirs with mine').click();
  await page.getByRole('heading', { name: 'My room' }).waitFor();
});

it('corrects a label, a quiz’s key and a scale’s end after votes, and shows the trace', async () => {
  const room = await site.createRoom();
  const scale = await room.open({ kind: 'scale', title: 'Tasty?', maxLabel: 'Vrey' });
  const quiz = await room.open({ kind: 'quiz', options: ['Soup', 'Salda'], correct: [0] });
  const voter = await voterIn(room);
  await Promise.all([voter.vote(scale, 5), voter.vote(quiz, [quiz.options[1].id])]);
  await room.act(quiz, 'close');
  const page = await openHost(room);
  const history = () => page.locator('.poll-history').innerText();

  await button(page, 'Edit').click();
  await page.getByText('leaves a trace').waitFor();
  await field(page, 'Option 2').fill('Salad');
  for (const option of [1, 2]) await field(page, `Option ${option} is right`).click();
  await loseNextReply(page, `**/polls/${quiz.id}`);
  await button(page, 'Save').click();
  await button(page, 'Edit').waitFor();
  expect(await history()).toMatch(/Salda.*Salad.*Soup.*Salad/s);
  expect(await room.results(quiz)).toMatchObject({ right: 1, counts: { [quiz.options[1].id]: 1 } });

  await page.locator('.poll-name').getByText('Tasty?').click();
  await button(page, 'Edit').click();
  await field(page, 'Label for the high end').fill('Very');
  await button(page, 'Save').click();
  await expect.poll(history).toMatch(/Vrey.*Very/);
  expect(await room.results(scale)).toMatchObject({ voters: 1, mean: 5 });
});
