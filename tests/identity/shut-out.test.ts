import { expect, it, onTestFinished, vi } from 'vitest';
import { MemberCheck } from '../../server/access/member-check.ts';
import { voterId } from '../../server/access/secrets.ts';
import { CommitQueue } from '../../server/rooms/commit-queue.ts';
import { createRoom, optionIds } from '../support/api.ts';
import { startApp } from '../support/app.ts';
import { useTwoApps } from '../support/cluster.ts';
import { useDirectDb } from '../support/database.ts';
import { minutesAgo } from '../support/earlier.ts';
import { voterIn, votersIn } from '../support/sockets.ts';
import { useDatabase } from '../support/use-database.ts';
import { forbidden, hostApiOf } from './support.ts';

const cluster = useTwoApps(useDatabase());
const db = useDirectDb(cluster.mongodbUri);

const elsewhere = (room) => ({ ...room, url: cluster.b });
const lastStep = async (room) => (await hostApiOf(room).listArrivals()).at(-1);
const shutOutLast = async (room) => hostApiOf(room).shutOut({ since: (await lastStep(room)).at });
const historyOf = async (room, poll) => (await room.send('GET', `/polls/${poll.id}`)).poll.history;
const textsOf = async (room, poll) => (await room.results(poll)).items.map(({ text, votes }) => `${text} ${votes}`);

it('takes a flood out of every open poll, hides its text in closed ones, and keeps whoever came before', async () => {
  const room = await createRoom(cluster.a);
  const host = hostApiOf(room);
  const kinds = [{}, { kind: 'words' }, { kind: 'text' }, { kind: 'board' }];
  const polls = await Promise.all([...kinds, ...kinds].map((fields) => room.open(fields)));
  const [open, closed] = [polls.slice(0, 4), polls.slice(4)];
  const early = await minutesAgo(10, () => voterIn(room));
  early.socket.close();
  // Ada comes back amid the flood, through a process that has never seen her.
  const [ada, ...fakes] = await minutesAgo(5, async () =>
    (
      await Promise.all([voterIn(elsewhere(room), early.secret), votersIn(room, 6), votersIn(elsewhere(room), 6)])
    ).flat(),
  );
  await Promise.all([ada, ...fakes].map((voter) => voter.send('nickname', { name: voter === ada ? 'Ada' : 'Bot' })));
  for (const [choice, words, text, board] of [open, closed]) {
    const { item } = await ada.send('submit', { poll: board.id, key: 'k', text: 'Why?' });
    const takePart = async (voter, option, word, answer) => {
      const replies = await Promise.all([
        voter.vote(choice, [optionIds(choice)[option]]),
        voter.vote(words, [word]),
        voter.vote(text, answer),
        voter.vote(board, true, { item: item.id }),
        voter.send('submit', { poll: board.id, key: 'k', text: answer }),
      ]);
      expect(replies.filter(({ ok }) => !ok)).toEqual([]);
      return replies[4].item;
    };
    await takePart(ada, 0, 'tea', 'More tea');
    const [spam] = await Promise.all(fakes.map((fake, index) => takePart(fake, 1, index < 2 ? 'tea' : 'spam', 'Buy')));
    await ada.vote(board, true, { item: spam.id });
  }
  await Promise.all(closed.map((poll) => room.act(poll, 'close')));
  const { counts } = await room.results(closed[0]);
  expect(await host.listArrivals()).toMatchObject([{ voters: 1 }, { voters: 12, shutOut: 0 }]);

  expect(await shutOutLast(room)).toEqual({ voters: 12 });

  await expect.poll(() => fakes.filter(({ socket }) => socket.connected).length).toBe(0);
  await expect.poll(() => ada.results(open[0]).voters).toBe(1);
  expect(Object.values((await room.results(open[0])).counts)).toEqual([1, 0, 0]);
  const texts = (some) => Promise.all(some.slice(1).map((poll) => textsOf(room, poll)));
  expect(await texts(open)).toEqual([['tea 1'], ['More tea 1'], ['Why? 1']]);
  expect(await texts(closed)).toEqual([['tea 3'], ['More tea 1'], ['Why? 13']]);
  expect(await room.results(closed[0])).toMatchObject({ voters: 13, counts });
  expect((await host.listPlayers()).players).toMatchObject([{ name: 'Ada' }]);
  expect(await Promise.all(polls.map(room.audit))).toMatchObject(
    polls.map((poll) => ({ ok: true, voters: open.includes(poll) ? 1 : 13 })),
  );
  const histories = () => Promise.all(polls.map((poll) => historyOf(room, poll)));
  const entry = (voters) => [{ at: expect.any(Number), what: 'shutOut', voters }];
  const expected = [...open.map(() => entry(12)), [], entry(0), entry(0), entry(0)];
  expect(await histories()).toEqual(expected);
  expect(await (await host.exportFile({ poll: open[0] })).text()).toMatch(/"history",,,12,.*voters shut out/);
  await expect(voterIn(room)).rejects.toMatchObject(forbidden('locked'));

  expect(await shutOutLast(room), 'a repeat').toEqual({ voters: 12 });
  expect(await histories()).toEqual(expected);
  await room.act(closed[0], 'reopen');
  await shutOutLast(room);
  expect(await room.audit(closed[0])).toMatchObject({ ok: true, voters: 1 });

  await host.updateRoom({ locked: false });
  for (const place of [room, elsewhere(room)])
    await expect(voterIn(place, fakes[0].secret)).rejects.toMatchObject(forbidden('shut_out'));
  expect(await (await voterIn(room)).vote(open[1], ['spam'])).toMatchObject({ ok: true });
  expect(await textsOf(room, open[1])).toEqual(['tea 1', 'spam 1']);
});

it('takes a flood off the leaderboard, and frees the places that its items took on a board', async () => {
  const room = await createRoom(cluster.a);
  const quiz = await room.open({ kind: 'quiz', options: ['Right', 'Wrong'], correct: [0] });
  const board = await room.open({ kind: 'board' });
  const ada = await minutesAgo(10, () => voterIn(elsewhere(room)));
  const fakes = await minutesAgo(5, () => votersIn(room, 10));
  const [right, wrong] = optionIds(quiz);
  await Promise.all([ada.vote(quiz, [wrong]), ...fakes.map((fake) => fake.vote(quiz, [right]))]);
  const spam = await Promise.all(
    fakes.map((fake, index) => fake.send('submit', { poll: board.id, key: 'k', text: `Buy ${index}` })),
  );
  await Promise.all([ada, ...fakes].map((voter, index) => voter.vote(board, true, { item: spam[index % 10].item.id })));
  await room.act(quiz, 'close');
  await expect.poll(() => ada.all('leaderboard').at(-1)).toMatchObject({ players: 11, me: { rank: 11 } });

  await shutOutLast(room);

  await expect.poll(() => ada.all('leaderboard').at(-1)).toMatchObject({ players: 1, me: { rank: 1 } });
  expect(await room.send('GET', '/leaderboard')).toMatchObject({ leaderboard: { players: 1 } });
  const scores = await (await hostApiOf(room).exportFile({ content: 'scores' })).text();
  expect(scores.trim().split('\n'), 'the headings and Ada').toHaveLength(2);
  expect(await room.audit(quiz)).toMatchObject({ ok: true, voters: 11 });
  const hidden = await room.send('GET', `/polls/${board.id}/items?state=hidden`);
  expect(hidden.items, 'the one that Ada upvoted').toMatchObject([{ text: 'Buy 0', votes: 1 }]);
  expect(await room.audit(board)).toMatchObject({ ok: true, voters: 1 });
});

it('refuses what is still on its way from a socket that has not been closed yet', async () => {
  const room = await createRoom(cluster.a);
  const [poll, board] = await Promise.all([room.open(), room.open({ kind: 'board' })]);
  const [fake] = await minutesAgo(1, () => votersIn(room, 10));
  const vote = { poll: poll.id, answer: [optionIds(poll)[0]], seq: 1 };
  expect(await fake.send('vote', vote)).toMatchObject({ ok: true });
  const slowToClose = vi.spyOn(MemberCheck.prototype, 'mayStay').mockReturnValue(true);
  onTestFinished(() => slowToClose.mockRestore());

  await shutOutLast(room);
  const later = await room.open({ kind: 'text' });
  const replies = await Promise.all([
    fake.send('vote', vote),
    fake.vote(later, 'Still here'),
    fake.send('submit', { poll: board.id, key: 'k', text: 'Still here' }),
    fake.send('nickname', { name: 'Bot' }),
  ]);
  expect(replies).toMatchObject(replies.map(() => forbidden('shut_out')));
  expect(await room.audit(poll)).toMatchObject({ ok: true, ballots: 0 });
});

it('is finished by the next process to start, if it breaks off between two batches', async () => {
  const room = await createRoom(cluster.a);
  const poll = await room.open({ kind: 'words' });
  const fakes = await minutesAgo(1, () => votersIn(room, 260));
  await Promise.all(fakes.map((fake, index) => fake.vote(poll, [`spam${index % 200}`])));

  const { inTurn } = CommitQueue.prototype;
  const dying = vi.spyOn(CommitQueue.prototype, 'inTurn').mockImplementation(async function (this: unknown, ...call) {
    if ((await room.results(poll)).voters < 260) throw new Error('The process is gone');
    return inTurn.apply(this, call);
  });
  onTestFinished(() => dying.mockRestore());
  expect(await room.attempt('PUT', '/shut-out', { since: 0 })).toMatchObject({ body: { code: 'unavailable' } });
  dying.mockRestore();
  expect(await room.audit(poll)).toMatchObject({ ok: true, voters: 130 });

  const fresh = await startApp(cluster.mongodbUri);
  onTestFinished(fresh.close);
  await expect.poll(() => db.collection('rooms').countDocuments({ shuttingOut: true })).toBe(0);
  expect(await room.audit(poll)).toMatchObject({ ok: true, ballots: 0 });
  expect(await textsOf(room, poll)).toEqual([]);
  expect(await historyOf(room, poll)).toMatchObject([{ what: 'shutOut', voters: 260 }]);
});

it('refuses to single out a few, also as the difference between two moments', async () => {
  const room = await createRoom(cluster.a);
  const shutOut = (since) => room.attempt('PUT', '/shut-out', { since });
  const few = await minutesAgo(2, () => votersIn(room, 9));
  expect(await shutOut(0)).toMatchObject({ status: 409, body: { message: expect.stringContaining('At least 10') } });
  expect(await room.send('GET', '')).toMatchObject({ locked: false });

  await minutesAgo(1, () => votersIn(room, 10));
  const { at } = await lastStep(room);
  expect(await shutOut(at + 1)).toMatchObject({ status: 400, body: { field: 'since' } });
  expect(await shutOut(at)).toMatchObject({ body: { voters: 10 } });
  expect(await shutOut(0)).toMatchObject({ status: 409 });
  await voterIn(elsewhere(room), few[0].secret);

  const invited = await createRoom(cluster.a, { identity: 'invite' });
  expect(await invited.attempt('PUT', '/shut-out', { since: 0 })).toMatchObject({ status: 409 });
});

it('counts a voter from format 1, whose record has no time, as early', async () => {
  const room = await createRoom(cluster.a);
  const secret = 'a-voter-from-the-last-release';
  const { salt } = await db.collection('rooms').findOne({ _id: room.code });
  await db
    .collection('arrivals')
    .insertOne({ _id: `${room.code}:old`, voters: [voterId(salt, secret)], indexed: false });
  await Promise.all([voterIn(room, secret), votersIn(room, 10)]);
  expect(await hostApiOf(room).shutOut({ since: 0 })).toEqual({ voters: 10 });
  await voterIn(elsewhere(room), secret);
});
