import { joinRoom } from 'tallyroom-client';
import { expect, it } from 'vitest';
import { button, COUNTED, crowdIn, lines, positions, sees } from './audience.ts';
import { doubleClick } from './double-click.ts';
import { usePages } from './support.ts';

const site = usePages();
const QUIZ = { kind: 'quiz', options: ['Mars', 'Venus'], correct: [1], speedPoints: 0 };
const texts = (phone) => lines(phone.locator('.item-text'));

it('says in every form who will see the answer, and follows a change of the setting', async () => {
  const room = await site.createRoom();
  const phone = await site.voter(room);
  const says = (text: string) =>
    expect.poll(async () => (await lines(phone.locator('.form-hint'))).join(' ')).toContain(text);
  await room.open({ results: 'after-close' });
  await says('Choose one. Everyone sees the totals when voting closes. Sent without your name.');
  await room.open({ kind: 'ranking', options: ['Ant', 'Bee'], results: 'host' });
  await says('The host sees the totals, and can show them to everyone.');
  await room.open({ kind: 'scale' });
  await says('Everyone sees the totals. Sent without your name.');
  await room.open(QUIZ);
  await says('Everyone can see it on the leaderboard, and the host beside your answers.');
  await room.open({ kind: 'words', moderation: 'approve' });
  await says('Everyone here can read it once the host approves it.');
  await room.open({ kind: 'board' });
  await phone.getByLabel('Name (optional)').fill('Ada');
  await says('Everyone here can read it right away. Sent with the name Ada.');

  const poll = await room.open({ kind: 'text', moderation: 'private' });
  await says('Only the host sees what is sent.');
  await phone.getByLabel('Your answer').fill('Half a thou');
  await room.send('PATCH', `/polls/${poll.id}`, { moderation: 'none' });
  await says('Everyone here can read it right away. Sent without your name.');
  expect(await phone.getByLabel('Your answer').inputValue()).toBe('Half a thou');
});

it('takes a double tap on an upvote, a tick, Send and Take back as one action each', async () => {
  const room = await site.createRoom();
  const board = await room.open({ kind: 'board' });
  const phone = await site.voter(room);
  await phone.getByLabel('Your question').fill('Why?');
  await doubleClick(button(phone, 'Send'), 120, 'finger');
  await doubleClick(button(phone, 'Upvote'), 450, 'finger');
  await sees(phone, COUNTED);
  expect((await room.results(board)).items).toMatchObject([{ text: 'Why?', votes: 1 }]);

  const poll = await room.open({ maxChoices: 2 });
  await doubleClick(button(phone, 'Tea'), 120, 'finger');
  await doubleClick(button(phone, 'Send'), 450, 'finger');
  await sees(phone, COUNTED);
  expect(Object.values((await room.results(poll)).counts)).toEqual([1, 0, 0]);
  await doubleClick(button(phone, 'Take back'), 300, 'finger');
  await sees(phone, 'Your vote is taken back');
  expect((await room.results(poll)).voters).toBe(0);
});

it('keeps the lines and indentation of a title and its options, and a card of 200 line breaks small', async () => {
  const room = await site.createRoom();
  const options = ['for x in xs:\n    use(x)\nbye()', 'for x in xs:\n    use(x)\n    bye()'];
  const title = 'Which runs\n    bye() once?';
  const poll = await room.open({ title, options });
  const phone = await site.voter(room);
  await button(phone, 'bye()').last().tap();
  await sees(phone, COUNTED);
  expect(await phone.locator('.voter-question, .pick bdi').allInnerTexts()).toEqual([title, ...options]);
  await room.act(poll, 'close');
  expect(await phone.locator('.receipt bdi').innerText()).toBe(options[1]);

  await room.open({ kind: 'board' });
  await phone.getByLabel('Your question').fill(`Top${'\n'.repeat(200)}Bottom`);
  await button(phone, 'Send').tap();
  await expect.poll(() => texts(phone)).toEqual(['Top Bottom']);
  expect((await positions(phone.locator('.item-card')))[0].height).toBeLessThan(120);
});

it('puts a new question first under Newest', async () => {
  const room = await site.createRoom();
  const poll = await room.open({ kind: 'board' });
  const [phone, [other]] = await Promise.all([site.voter(room), crowdIn(room, 1)]);
  await other.submit(poll, 'Old');
  await sees(phone, 'Old');
  await button(phone, 'Newest').tap();
  await other.submit(poll, 'New');
  await sees(phone, /^New$/);
  expect(await texts(phone)).toEqual(['New', 'Old']);
});

it('counts characters, reloads and sends in a browser without Intl.Segmenter and AbortSignal.timeout', async () => {
  const room = await site.createRoom();
  const poll = await room.open({ kind: 'words', maxWords: 1 });
  const phone = await site.voter(room);
  await phone.addInitScript('delete Intl.Segmenter; delete AbortSignal.timeout');
  await phone.reload();
  await phone.getByLabel('Your answer').fill('👍🏽'.repeat(41));
  await phone.reload();
  await sees(phone, 'Too long. Character limit: 40');
  await phone.getByLabel('Your answer').fill('👩‍👩‍👧'.repeat(30));
  await sees(phone, 'Some emoji and accents count as several characters');
  await phone.getByLabel('Your answer').fill('👍🏽'.repeat(40));
  await button(phone, 'Send').tap();
  await sees(phone, COUNTED);
  expect((await room.results(poll)).voters).toBe(1);
});

it('asks for a nickname before a quiz starts, and keeps the field as polls open and close', async () => {
  const room = await site.createRoom();
  const phone = await site.voter(room);
  await sees(phone, 'You’re in');
  const field = phone.getByLabel('Nickname');
  expect(await field.count()).toBe(0);
  const quiz = await room.draft(QUIZ);
  await field.focus();

  const steps: Array<[string, () => Promise<unknown>, string]> = [
    ['A', () => room.act(quiz, 'open'), 'Venus'],
    ['d', () => room.act(quiz, 'close'), 'You did not answer'],
    ['e', () => room.open({ title: 'Drinks?' }), 'Drinks?'],
  ];
  for (const [letter, step, shown] of steps) {
    await phone.keyboard.type(letter);
    await step();
    await sees(phone, shown);
  }
  await phone.keyboard.type('le\n');
  await sees(phone, 'Saved');
  expect((await room.send('GET', '/players')).players).toMatchObject([{ name: 'Adele' }]);
});

it('knows that a room has a quiz for as long as one of its polls is one', async () => {
  const room = await site.createRoom();
  const hasQuiz = async () => (await room.send('GET', '')).hasQuiz;
  const [first, second] = [await room.draft(QUIZ), await room.draft()];
  await room.send('PATCH', `/polls/${first.id}`, { kind: 'text', title: 'Thoughts?' });
  expect(await hasQuiz()).toBe(false);
  await room.send('PATCH', `/polls/${second.id}`, { ...QUIZ, title: 'Planets?' });
  await room.send('DELETE', `/polls/${first.id}`);
  expect(await hasQuiz()).toBe(true);
  await room.send('DELETE', `/polls/${second.id}`);
  expect(await hasQuiz()).toBe(false);
});

it('marks a quiz that was reopened and corrected, and tells a namesake which name is theirs', async () => {
  const room = await site.createRoom();
  const poll = await room.open({ ...QUIZ, title: 'Hotest?', results: 'host' });
  const [phone, [other]] = await Promise.all([site.voter(room), crowdIn(room, 1)]);
  await Promise.all([other.setNickname('Sam'), other.vote(poll, [poll.options[0].id])]);
  await phone.getByLabel('Nickname').fill('Sam');
  await phone.keyboard.press('Enter');
  await button(phone, 'Venus').tap();
  await sees(phone, COUNTED);
  const badges = () => lines(phone.locator('.voter-status .badge'));
  await room.act(poll, 'close');
  await room.act(poll, 'reopen');
  await expect.poll(badges).toEqual(['Open', 'Reopened']);

  const options = poll.options.map(({ id }, index) => ({ id, label: ['Mercury', 'Venus'][index] }));
  await room.send('PATCH', `/polls/${poll.id}`, { title: 'Hottest?', options });
  await room.act(poll, 'close');
  await room.act(poll, 'reveal');
  await room.send('PATCH', `/polls/${poll.id}`, { correct: [0] });
  await expect
    .poll(() => lines(phone.locator('.poll-history li')))
    .toEqual([
      'Voting was closed and opened again.',
      'The question “Hotest?” became “Hottest?”.',
      'The option “Mars” became “Mercury”.',
      'The correct answer “Venus” became “Mercury”.',
    ]);
  expect(await badges()).toEqual(['Closed', 'Edited']);
  await sees(phone, 'Your rank: 2 of 2');
  const { leaders } = (await room.send('GET', '/leaderboard')).leaderboard;
  expect(await lines(phone.locator('.voter-rank'))).toEqual([
    `Your rank: 2 of 2 0 points You are listed as ${leaders[1].name}`,
  ]);
  expect(leaders[1].name).not.toBe(leaders[0].name);
});

it('says "You voted on another device" in place of the answer and the nickname', async () => {
  const room = await site.createRoom({ identity: 'invite' });
  const { invites } = await room.send('POST', '/invites', { labels: ['Kim'] });
  const poll = await room.open(QUIZ);
  const first = await joinRoom(room.url, room.code, { invite: invites[0].token });
  await Promise.all([first.vote(poll, [poll.options[1].id]), first.setNickname('Kim')]);
  first.close();

  const phone = await site.voter({ code: `${room.code}#${invites[0].token}` });
  await sees(phone, 'You voted on another device');
  expect(await phone.locator('.pick').count()).toBe(0);
  await phone.getByLabel('Nickname').fill('Impostor');
  await phone.keyboard.press('Enter');
  await sees(phone, 'Your nickname can be set only there');
  await room.act(poll, 'close');
  await sees(phone, 'Closed');
  expect(await lines(phone.locator('.receipt, .verdict'))).toEqual([]);
});

it('puts a pinned question first on a board of 55, with votes hidden and shown, and skips none', async () => {
  const room = await site.createRoom();
  const poll = await room.open({ kind: 'board', results: 'host' });
  const crowd = await crowdIn(room, 3);
  const oldest = await crowd[0].submit(poll, 'The oldest');
  await Promise.all(Array.from({ length: 54 }, (_, index) => crowd[index % 3].submit(poll, `Question ${index}`)));
  const phone = await site.voter(room);
  await sees(phone, '55 questions');
  await room.send('PATCH', `/polls/${poll.id}/items/${oldest.id}`, { pinned: true });

  const seen = new Set<string>();
  const showsPinnedFirst = async (length: number) => {
    await expect
      .poll(async () => [(await texts(phone))[0], (await texts(phone)).length])
      .toEqual(['The oldest', length]);
    for (const text of await texts(phone)) seen.add(text);
  };
  await showsPinnedFirst(26);
  for (const [page, length] of [
    [2, 26],
    [3, 5],
  ]) {
    await button(phone, 'Next').press('Enter');
    await sees(phone, `${page} of 3`);
    await showsPinnedFirst(length);
  }
  expect(seen.size).toBe(55);

  await room.act(poll, 'reveal');
  await button(phone, 'Top').tap();
  await showsPinnedFirst(25);
  await button(phone, 'Newest').tap();
  await showsPinnedFirst(26);
});
