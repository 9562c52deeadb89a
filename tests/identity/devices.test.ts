import { memoryStorage } from 'tallyroom-client';
import { expect, it } from 'vitest';
import { createRoom, optionIds } from '../support/api.ts';
import { useTwoApps } from '../support/cluster.ts';
import { enter, sdkVoter } from './support.ts';

const cluster = useTwoApps();
const [PHONE, LAPTOP] = ['the secret of a phone', 'the secret of a laptop'];
const ELSEWHERE = { ok: false, code: 'already_voted', reason: 'elsewhere' };

async function member() {
  const room = await createRoom(cluster.a, { identity: 'invite' });
  const [{ token }] = (await room.send('POST', '/invites', { count: 1 })).invites;
  return { room, token, at: (device?: string, url = cluster.a) => enter(room, { invite: token, device }, url) };
}

it("shows a host who opens a member's link only that they voted, and lets them change nothing", async () => {
  const { room, at } = await member();
  const poll = await room.open({ results: 'after-vote', allowChange: true });
  const [tea, coffee] = optionIds(poll);
  const mark = { poll: poll.id, elsewhere: true };
  const [phone, secondTab, waiting] = [await at(PHONE), await at(PHONE, cluster.b), await at(LAPTOP, cluster.b)];
  await phone.vote(poll, [coffee]);
  await phone.vote(poll, [tea]);
  await expect.poll(() => secondTab.all('ballot').at(-1)).toEqual({ poll: poll.id, answer: [tea], seq: 2 });
  await expect.poll(() => waiting.all('ballot')).toEqual([mark]);

  for (const other of [waiting, await at(LAPTOP), await at()]) {
    if (other !== waiting) expect(other.snapshot.ballots).toEqual([mark]);
    expect((await other.send('load', { poll: poll.id })).ballots).toEqual([mark]);
    for (const [answer, seq] of [
      [[tea], 2],
      [[coffee], 1],
      [[coffee], 99],
      [null, 99],
      [['no such option'], 99],
    ]) {
      expect(await other.vote(poll, answer, { seq })).toEqual({
        ...ELSEWHERE,
        message: expect.any(String),
        ballot: mark,
      });
    }
    expect(JSON.stringify(other.heard)).not.toMatch(/counts|answer/);
  }
  expect((await at(PHONE)).snapshot.ballots).toEqual([{ poll: poll.id, answer: [tea], seq: 2 }]);
  expect((await room.results(poll)).counts).toMatchObject({ [tea]: 1, [coffee]: 0 });
});

it('leaves a ballot that was cast without a device open to every holder of the link', async () => {
  const { room, at } = await member();
  const poll = await room.open();
  const [tea, coffee] = optionIds(poll);
  await (await at()).vote(poll, [tea]);
  const phone = await at(PHONE);
  expect(phone.snapshot.ballots).toEqual([{ poll: poll.id, answer: [tea], seq: 1 }]);
  expect(await phone.vote(poll, [coffee], { seq: 2 })).toMatchObject({ ok: true });
});

it("keeps a member's upvotes, items, nickname and score on their device", async () => {
  const { room, at } = await member();
  const board = await room.open({ kind: 'board', moderation: 'approve' });
  const add = (text) => room.send('POST', `/polls/${board.id}/items`, { text });
  const items = [await add('A'), await add('B'), await add('C')];
  const quiz = await room.open({ kind: 'quiz', options: ['Yes', 'No'], correct: [0] });
  const [phone, waiting] = [await at(PHONE), await at(LAPTOP)];
  for (const item of items.slice(0, 2)) await phone.vote(board, true, { item: item.id });
  await phone.send('submit', { poll: board.id, key: 'k', text: 'About my pay' });
  await phone.send('nickname', { name: 'Ada' });
  await phone.vote(quiz, [optionIds(quiz)[0]]);
  await room.act(quiz, 'close');
  await expect.poll(() => phone.all('leaderboard').at(-1)?.me).toMatchObject({ rank: 1, name: 'Ada' });

  const laptop = await at(LAPTOP);
  expect(laptop.snapshot).toMatchObject({ items: [], player: null, leaderboard: { players: 1 } });
  expect(laptop.snapshot.ballots.map(({ poll }) => poll).sort()).toEqual([board.id, quiz.id].sort());
  for (const item of items) expect(await laptop.vote(board, true, { item: item.id })).toMatchObject(ELSEWHERE);
  expect(await laptop.send('nickname', { name: 'Eve' })).toMatchObject(ELSEWHERE);
  expect(await laptop.send('submit', { poll: board.id, key: 'k', text: 'x' })).toMatchObject(ELSEWHERE);
  expect(JSON.stringify([laptop.heard, waiting.heard])).not.toMatch(/my pay|"me"|"answer"|"event":"player"/);
  expect((await room.audit(board)).ok).toBe(true);
});

it('is done by the SDK, which keeps the secret in its storage', async () => {
  const { room, token: invite } = await member();
  const poll = await room.open();
  const [tea, coffee] = optionIds(poll);
  const storage = memoryStorage();
  await sdkVoter(room, { invite, storage }).vote(poll, [tea]);
  const other = sdkVoter(room, { invite });
  await expect(other.vote(poll, [coffee])).rejects.toMatchObject({ code: 'already_voted', reason: 'elsewhere' });
  expect(other.getState().elsewhere).toEqual([poll.id]);
  expect(await sdkVoter(room, { invite, storage }).vote(poll, [coffee])).toMatchObject({ answer: [coffee] });
});
