import { describe, expect, it } from 'vitest';
import { quiz } from '../../model/kinds/quiz.ts';
import { createRoom, optionIds } from '../support/api.ts';
import { useApp } from '../support/app.ts';
import { displayIn, hostIn, voterIn, votersIn } from '../support/sockets.ts';

const server = useApp();
const question = { kind: 'quiz', options: ['Oslo', 'Bergen', 'Tromsø'], correct: [0], points: 100, speedPoints: 0 };
const leaderboard = (screen) => [screen.snapshot.leaderboard, ...screen.all('leaderboard')].at(-1);

describe('points', () => {
  const poll = (settings: object, seconds: number | null = 20) => ({
    seconds,
    settings: { correct: ['a', 'b'], maxChoices: 1, points: 500, speedPoints: 500, ...settings },
  });

  it('fall from full to the base over the countdown, and are zero for a wrong answer', () => {
    expect([0, 5000, 20_000, 90_000].map((ms) => quiz.points(poll({}), ['b'], ms))).toEqual([1000, 875, 500, 500]);
    expect(quiz.points(poll({}, null), ['a'], 15_000)).toBe(750);
    expect(quiz.points(poll({}), ['c'], 0)).toBe(0);
  });

  it('with several choices, need all the right options and no other', () => {
    const answers = [['a'], ['a', 'b'], ['a', 'b', 'c']];
    expect(answers.map((answer) => quiz.points(poll({ maxChoices: 3 }), answer, 0))).toEqual([0, 1000, 0]);
  });
});

describe('a quiz', () => {
  it('gives one ballot and one score for twenty taps, and keeps them through a reload', async () => {
    const room = await createRoom(server.url);
    const poll = await room.open({ ...question, speedPoints: 10_000, seconds: 600 });
    const [oslo, bergen] = optionIds(poll);
    const [player, slower] = await votersIn(room, 2);
    await player.vote(poll, [oslo]);
    // Waits for the clock itself, since a later answer is what is being tested.
    const answeredAt = performance.now();
    await expect.poll(() => performance.now() - answeredAt).toBeGreaterThan(200);
    await slower.vote(poll, [oslo]);
    for (let tap = 0; tap < 19; tap++) expect(await player.vote(poll, [oslo])).toMatchObject({ ok: true });
    expect(await player.vote(poll, [bergen])).toMatchObject({ code: 'already_voted' });
    await room.act(poll, 'close');

    await expect.poll(() => leaderboard(slower)?.me.rank).toBe(2);
    await expect.poll(() => leaderboard(player)?.me.rank).toBe(1);
    expect(await room.results(poll)).toMatchObject({ voters: 2, right: 2 });
    expect(leaderboard(player).me.score).toBeLessThanOrEqual(10_100);
    expect((await voterIn(room, player.secret)).snapshot.leaderboard).toEqual(leaderboard(player));
  });

  it('ranks 130 players who answer at once, in agreement with the results and a recount', async () => {
    const room = await createRoom(server.url);
    const players = await votersIn(room, 130);
    for (const every of [2, 5]) {
      const poll = await room.open(question);
      await Promise.all(players.map((player, n) => player.vote(poll, [optionIds(poll)[n % every === 0 ? 0 : 1]])));
      await room.act(poll, 'close');
      expect(await room.results(poll)).toMatchObject({ voters: 130, right: 130 / every });
      expect(await room.audit(poll)).toMatchObject({ ok: true, ballots: 130 });
    }

    const expected = players.map((_, n) => 100 * (Number(n % 2 === 0) + Number(n % 5 === 0)));
    await expect.poll(() => players.map((player) => leaderboard(player)?.me.score)).toEqual(expected);
    expect([0, 2, 1].map((n) => leaderboard(players[n]).me.rank)).toEqual([1, 14, 79]);
    const { me: _, ...shared } = leaderboard(players[0]);
    expect(shared).toMatchObject({ questions: 2, players: 130, leaders: { length: 10 } });
    expect(await room.send('GET', '/leaderboard')).toEqual({ leaderboard: shared });
  });

  it.each([
    ['after-close', ['reveal'], 'close'],
    ['host', ['reveal'], 'close'],
    ['host', ['close'], 'reveal'],
  ])('with results %s, gives away no answer, count or score after %s, until %s', async (results, early, last) => {
    const room = await createRoom(server.url);
    const [player, display, host] = [await voterIn(room), await displayIn(room), await hostIn(room)];
    const poll = await room.open({ ...question, results });
    const [oslo] = optionIds(poll);
    const reply = await player.vote(poll, [oslo]);
    const { version } = await room.act(poll, early[0]);

    await expect.poll(() => host.poll(poll)?.correct).toEqual([oslo]);
    for (const screen of [player, display, await voterIn(room, player.secret)]) {
      await expect.poll(() => screen.results(poll)?.version).toBe(version);
      expect(JSON.stringify([screen.heard, reply])).not.toMatch(/"(correct|counts|right|score)"/);
    }
    await room.act(poll, last);
    await expect.poll(() => [display.poll(poll).correct, leaderboard(player)?.me.score]).toEqual([[oslo], 100]);
  });

  it('cannot be reopened once its answer is out, and a new round replaces the old in the scores', async () => {
    const room = await createRoom(server.url);
    const first = await room.open(question);
    const [oslo, bergen] = optionIds(first);
    const player = await voterIn(room);
    await player.vote(first, [oslo]);
    await room.act(first, 'close');
    for (const [method, path, body] of [
      ['POST', '/reopen'],
      ['PATCH', '', { results: 'host' }],
      ['PATCH', '', { points: 1 }],
    ]) {
      expect(await room.attempt(method, `/polls/${first.id}${path}`, body)).toMatchObject({ status: 409 });
    }

    const second = await room.act(first, 'rerun');
    await player.vote(second, [bergen]);
    await room.act(second, 'close');
    await expect.poll(() => leaderboard(player)?.me).toEqual({ rank: 1, score: 0, points: { [second.id]: 0 } });
    await room.send('DELETE', `/polls/${second.id}`);
    await expect.poll(() => leaderboard(player).me.score).toBe(100);
  });

  it('asks for the right options again when its options change', async () => {
    const room = await createRoom(server.url);
    const { id } = await room.draft(question);
    const options = ['Bergen', 'Oslo'];
    expect(await room.attempt('PATCH', `/polls/${id}`, { options })).toMatchObject({ status: 400 });
    const edited = await room.send('PATCH', `/polls/${id}`, { options, correct: [1] });
    expect(edited.correct).toEqual([edited.options[1].id]);
  });
});

describe('a nickname', () => {
  async function scoredPlayer(settings: object) {
    const room = await createRoom(server.url);
    await room.send('PATCH', '', settings);
    const poll = await room.open(question);
    const [player, display] = [await voterIn(room), await displayIn(room)];
    await player.vote(poll, [optionIds(poll)[0]]);
    await room.act(poll, 'close');
    return { room, player, display, shown: () => leaderboard(display)?.leaders[0].name };
  }

  it('shows at once, goes when hidden, and does not come back under another spelling', async () => {
    const { room, player, shown } = await scoredPlayer({});
    const { id } = (await player.send('nickname', { name: 'Rude' })).player;
    await expect.poll(shown).toBe('Rude');
    await room.send('PATCH', `/players/${id}`, { state: 'hidden' });
    await expect.poll(() => [shown(), player.all('player').at(-1).state]).toEqual([null, 'hidden']);
    expect(await player.send('nickname', { name: 'Rude2' })).toMatchObject({ player: { state: 'pending' } });
  });

  it('waits for approval when the room asks for it', async () => {
    const { room, player, display, shown } = await scoredPlayer({ approveNicknames: true });
    const host = await hostIn(room);
    await player.send('nickname', { name: 'Ada' });
    await expect.poll(() => host.all('players').length).toBe(1);
    const { players } = await room.send('GET', '/players?state=pending');
    expect(players).toMatchObject([{ name: 'Ada' }]);
    expect(JSON.stringify([display.heard, (await displayIn(room)).heard])).not.toContain('Ada');
    await room.send('PATCH', `/players/${players[0].id}`, { state: 'visible' });
    await expect.poll(shown).toBe('Ada');
    expect((await voterIn(room, player.secret)).snapshot.player).toMatchObject({ name: 'Ada', state: 'visible' });
  });
});
