// Two runs that differ only in what is hidden must send a voter and a display the same traffic.
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { enter } from '../identity/support.ts';
import { createRoom, optionIds } from '../support/api.ts';
import { useApp } from '../support/app.ts';
import { displayIn } from '../support/sockets.ts';

const server = useApp();
const KEYS = ['a', 'b', 'c'];
/** The number of voters and versions may differ. So do clocks, and ids, which are numbered as they first appear. */
const MAY_DIFFER = new Set([
  'voters',
  'version',
  'now',
  'at',
  'createdAt',
  'openedAt',
  'closedAt',
  'present',
  'joinUrl',
  'code',
]);

const pick = fc.nat(2);
const word = fc.constantFrom('pay', 'boss', 'leave');
const secrets = fc.record({
  upvotes: fc.array(fc.tuple(pick, fc.boolean()), { minLength: 1, maxLength: 4 }),
  key: fc.tuple(pick, pick),
  words: fc.uniqueArray(word, { minLength: 1 }),
  question: word,
  choices: fc.array(pick, { minLength: 1, maxLength: 3 }),
});

/** Each kind of event for each poll, in order. A whole state that repeats the one before says only that a version rose. */
function traffic({ heard }, ids: string[]) {
  const streams = {};
  for (const { event, payload } of heard) {
    if (event === 'presence') continue;
    const json = JSON.stringify(payload, (field, value) => (MAY_DIFFER.has(field) ? undefined : value));
    const text = ids.reduce((named, id, index) => named.replaceAll(id, `#${index}`), json);
    const name = `${event} ${ids.indexOf(payload?.poll ?? payload?.id)}`;
    streams[name] ??= [];
    if (event !== 'results' || streams[name].at(-1) !== text) streams[name].push(text);
  }
  return streams;
}

async function run(hidden) {
  const room = await createRoom(server.url, { identity: 'invite' });
  const [kim, lee] = (await room.send('POST', '/invites', { count: 2 })).invites.map(({ token }) => token);
  const board = await room.open({ kind: 'board', results: 'after-close' });
  const items = [];
  for (const key of KEYS) items.push(await room.send('POST', `/polls/${board.id}/items`, { key, text: key }));
  const quiz = await room.open({ kind: 'quiz', options: KEYS, correct: [hidden.key[0]] });
  const cloud = await room.open({ kind: 'words', moderation: 'private' });
  const inbox = await room.open({ kind: 'board', moderation: 'private' });
  const choice = await room.open({ results: 'after-vote', allowChange: true });
  const polls = [board, quiz, cloud, inbox, choice];

  const actor = await enter(room, { invite: kim, device: 'the phone that Kim holds' });
  const watchers = [
    await enter(room, { invite: lee, device: 'the phone that Lee holds' }),
    await enter(room, { invite: kim, device: "someone with Kim's link" }),
    await displayIn(room),
  ];
  for (const watcher of watchers) await watcher.send('watch', { poll: board.id, keys: KEYS });
  const { item: own } = await watchers[0].send('submit', { poll: board.id, key: 'k', text: "Lee's" });
  /** Until all that has been committed has reached them, so that no event hides behind the next. */
  async function settle(poll) {
    const { version } = await room.results(poll);
    await expect
      .poll(() => watchers.map((each) => each.results(poll)?.version), { interval: 10 })
      .toEqual(watchers.map(() => version));
  }

  for (const [index, up] of hidden.upvotes) {
    await actor.vote(board, up || null, { item: [...items.slice(1), own][index].id });
    await settle(board);
  }
  await actor.vote(quiz, [optionIds(quiz)[0]]);
  await room.send('PATCH', `/polls/${quiz.id}`, { correct: [hidden.key[1]] });
  await settle(quiz);
  const again = await room.act(quiz, 'rerun');
  await settle(again);
  await actor.vote(cloud, hidden.words);
  await actor.send('submit', { poll: inbox.id, key: 'k', text: hidden.question, name: hidden.question });
  for (const poll of [cloud, inbox]) {
    await settle(poll);
    await room.send('PATCH', `/polls/${poll.id}`, { moderation: 'none' });
    await settle(poll);
  }
  await watchers[0].vote(cloud, ['pay']);
  for (const index of hidden.choices) await actor.vote(choice, [optionIds(choice)[index]]);
  // A change that all may see, and that comes after any event about the other items.
  await room.send('PATCH', `/polls/${board.id}/items/${items[0].id}`, { answered: true });
  for (const poll of polls) await settle(poll);
  await expect
    .poll(() => watchers.every((each) => each.all('items').some((news) => news.items[0]?.answered)))
    .toBe(true);

  const latecomer = await enter(room, { invite: kim });
  const inOrder = [...polls, again].map(({ id }) => id);
  latecomer.snapshot.ballots.sort((a, b) => inOrder.indexOf(a.poll) - inOrder.indexOf(b.poll));
  const ids = [...inOrder, own.id, ...polls.flatMap(optionIds)];
  return [...watchers, latecomer].map((screen) => traffic(screen, ids));
}

it("promise 5: hidden votes, a quiz's key, private text and another device's ballots change nothing that is sent", async () => {
  const sameTraffic = fc.asyncProperty(secrets, secrets, async (one, other) => {
    const [first, second] = await Promise.all([run(one), run(other)]);
    expect(first[2]['items 0']).toHaveLength(1);
    expect(second).toEqual(first);
  });
  await fc.assert(sameTraffic, { seed: 11, numRuns: 3, endOnFailure: true });
});
