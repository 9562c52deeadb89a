import { describe, expect, it } from 'vitest';
import { instantRunoff } from '../../model/kinds/runoff.ts';
import { distinctNames } from '../../model/standings.ts';
import { createRoom, optionIds } from '../support/api.ts';
import { useApp } from '../support/app.ts';
import { displayIn, voterIn, votersIn } from '../support/sockets.ts';

const server = useApp();
const QUIZ = { kind: 'quiz', options: ['Wren', 'Robin'], correct: [1], speedPoints: 0 };
const CHANGED = { status: 409, body: { code: 'conflict', reason: 'changed' } };
const at = expect.any(Number);

async function stage(fields?) {
  const room = await createRoom(server.url);
  const poll = await room.open(fields);
  const patch = (changes, target = poll) => room.attempt('PATCH', `/polls/${target.id}`, changes);
  const scores = async () => (await room.send('GET', '/leaderboard')).leaderboard?.leaders.map(({ score }) => score);
  return { room, poll, patch, scores, ids: optionIds(poll), voter: await voterIn(room) };
}

describe('a correction', () => {
  it('changes a label, keeps its votes, and leaves a trace', async () => {
    const { room, poll, patch, ids, voter } = await stage({ kind: 'choice', options: ['Soup', 'Salda'] });
    const [soup, salad] = [poll.options[0], { id: ids[1], label: 'Salad' }];
    await voter.vote(poll, [salad.id]);
    const history = [{ at, what: 'option', option: salad.id, from: 'Salda', to: 'Salad' }];
    for (const _retry of [1, 2]) expect((await patch({ options: [soup, salad] })).body).toMatchObject({ history });
    await expect.poll(() => voter.poll(poll)).toMatchObject({ options: [soup, salad], history });
    expect(await (await voterIn(room)).vote(poll, [salad.id], { edition: poll.edition })).toMatchObject({ ok: true });
    expect((await room.results(poll)).counts).toEqual({ [soup.id]: 0, [salad.id]: 2 });

    for (const options of [
      [soup, salad, 'Pie'],
      [soup, { label: 'Pie' }],
      [salad, soup],
      ['Soup', 'Salads'],
    ]) {
      expect((await patch({ options })).status).toBe(409);
    }
    for (const options of [
      [soup, soup],
      [soup, { id: 'nope', label: 'Pie' }],
      [soup, { ...salad, label: 'Soup' }],
    ]) {
      expect((await patch({ options })).status).toBe(400);
    }
    expect((await room.audit(poll)).ok).toBe(true);
  });

  it('before the first vote leaves none, and refuses a vote that was chosen under the old label', async () => {
    const { poll, patch, ids, voter } = await stage();
    const options = poll.options.with(0, { id: ids[0], label: 'Gin' });
    expect((await patch({ title: 'Drinks?', options })).body.history).toEqual([]);
    expect(await voter.vote(poll, [ids[0]], { edition: poll.edition })).toMatchObject({ reason: 'changed' });
  });

  it("lists a new title, a scale's label and a reopening in order", async () => {
    const { room, poll, patch, voter } = await stage({ kind: 'scale', title: 'Pace?', maxLabel: 'Fsat' });
    await voter.vote(poll, 5);
    await room.act(poll, 'close');
    await patch({ title: 'Speed?', maxLabel: 'Fast' });
    expect((await room.act(poll, 'reopen')).history).toEqual([
      { at, what: 'title', from: 'Pace?', to: 'Speed?' },
      { at, what: 'maxLabel', from: 'Fsat', to: 'Fast' },
      { at, what: 'reopened' },
    ]);
    expect((await patch({ max: 7 })).status).toBe(409);
  });

  it("of a quiz's key after the close scores the stored answers again", async () => {
    const { room, poll, patch, ids, voter } = await stage(QUIZ);
    const others = await votersIn(room, 2);
    await Promise.all([voter.vote(poll, [ids[1]]), ...others.map((other) => other.vote(poll, [ids[0]]))]);
    await room.act(poll, 'close');
    await expect.poll(() => voter.all('leaderboard').at(-1)?.me.score).toBe(500);
    expect((await patch({ correct: [0] })).body.history).toEqual([
      { at, what: 'correct', from: [ids[1]], to: [ids[0]] },
    ]);
    await expect.poll(() => voter.all('leaderboard').at(-1).me).toMatchObject({ score: 0, rank: 3 });
    await expect.poll(() => voter.results(poll).right).toBe(2);
    expect((await room.audit(poll)).ok).toBe(true);
  });
});

describe('an edit that says what its caller saw', () => {
  it('is refused once a co-host has changed the poll or the room, and may be repeated', async () => {
    const { room, poll, patch } = await stage({ title: 'First' });
    for (const _retry of [1, 2]) expect((await patch({ title: 'Hers', expect: { title: 'First' } })).status).toBe(200);
    expect(await patch({ title: 'His', expect: { title: 'First' } })).toMatchObject(CHANGED);
    expect(await room.attempt('PATCH', '', { screen: 'blank', expect: { current: null } })).toMatchObject(CHANGED);
    expect((await room.send('PATCH', '', { screen: 'blank', expect: { current: poll.id } })).screen).toBe('blank');
  });

  it('approves neither an entry that was hidden meanwhile nor a name that the host never saw', async () => {
    const { room, poll, voter } = await stage({ kind: 'board', moderation: 'approve' });
    const { item } = await voter.send('submit', { poll: poll.id, key: 'k', text: 'Why?' });
    const path = `/polls/${poll.id}/items/${item.id}`;
    await room.send('PATCH', path, { state: 'hidden' });
    expect(await room.attempt('PATCH', path, { state: 'visible', expect: { state: 'pending' } })).toMatchObject(
      CHANGED,
    );

    await room.send('PATCH', '', { approveNicknames: true });
    const { player } = await voter.send('nickname', { name: 'Ada' });
    await voter.send('nickname', { name: 'Something else' });
    const approval = { state: 'visible', expect: { name: 'Ada' } };
    expect(await room.attempt('PATCH', `/players/${player.id}`, approval)).toMatchObject(CHANGED);
  });
});

describe('running a poll again', () => {
  it('keeps the answer of an open quiz secret until the new round closes', async () => {
    const { room, poll, ids, voter, scores } = await stage(QUIZ);
    const display = await displayIn(room);
    await voter.vote(poll, [ids[1]]);
    const second = await room.act(poll, 'rerun');
    for (const action of ['reveal', 'reopen']) {
      expect((await room.attempt('POST', `/polls/${poll.id}/${action}`)).status).toBe(409);
    }
    await voter.vote(second, [ids[0]]);
    for (const screen of [voter, display, await voterIn(room, voter.secret)]) {
      await expect.poll(() => [screen.poll(poll).status, screen.results(second)?.voters]).toEqual(['closed', 1]);
      expect(JSON.stringify(screen.heard)).not.toMatch(/correct|counts|leaders/);
    }
    await room.act(second, 'close');
    await expect.poll(() => [display.poll(poll).correct, display.results(poll).right]).toEqual([[ids[1]], 1]);
    expect(await scores()).toEqual([0]);
  });

  it('wipes no score when nobody answers the new round', async () => {
    const { room, poll, ids, voter, scores } = await stage(QUIZ);
    await voter.vote(poll, [ids[1]]);
    await room.act(await room.act(poll, 'rerun'), 'close');
    expect(await scores()).toEqual([500]);
  });

  it('opens the newest wording, whichever round it was written on, and leaves one round open', async () => {
    const { room, poll, patch } = await stage({ title: 'Old' });
    const second = await room.act(await room.act(poll, 'rerun'), 'close');
    await patch({ title: 'New' });
    await room.act(poll, 'reopen');
    const third = await room.act(await room.act(second, 'rerun'), 'close');
    expect(third).toMatchObject({ title: 'New', round: 3, series: poll.id });
    await patch({ title: 'Newest' }, third);
    expect(await room.act(poll, 'rerun')).toMatchObject({ title: 'Newest', round: 4 });
    expect((await room.send('GET', '/polls')).polls.filter(({ status }) => status === 'open')).toHaveLength(1);
  });
});

it('remembers where the talk was when its current poll is deleted', async () => {
  const { room } = await stage();
  const current = await room.open();
  await room.send('DELETE', `/polls/${current.id}`);
  expect(await room.send('GET', '')).toMatchObject({ current: null, place: current.position });
  await room.open();
  expect((await room.send('GET', '')).place).toBeNull();
});

it('says when a tie-break decided a round of a runoff', () => {
  const ballots = (text) => text.split(' ').map((answer) => ({ answer: [...answer], ballots: 1 }));
  const rounds = (options, text) =>
    instantRunoff([...options], ballots(text)).rounds.map((round) => [round.eliminated, round.tieBreak]);
  expect(rounds('abc', 'a a b ca')).toEqual([
    ['c', 'listed-last'],
    [null, undefined],
  ]);
  expect(rounds('abcd', 'a a a a b b c c c db').slice(0, 2)).toEqual([
    ['d', undefined],
    ['b', 'earlier-round'],
  ]);
});

describe('nicknames', () => {
  it('are told apart on the leaderboard, where each player learns which is theirs', async () => {
    const { room, poll, ids, voter } = await stage(QUIZ);
    const namesake = await voterIn(room);
    for (const [index, player] of [voter, namesake].entries()) {
      await player.send('nickname', { name: 'Sam' });
      await player.vote(poll, [ids[index]]);
    }
    await room.act(poll, 'close');
    await expect
      .poll(() => namesake.all('leaderboard').at(-1))
      .toMatchObject({ leaders: [{ name: 'Sam (2)' }, { name: 'Sam' }], me: { name: 'Sam (2)' } });
    expect(distinctNames(['Sam', 'S\u200dam', 'Sam (2)', 'SAM'])).toEqual([
      'Sam',
      'S\u200dam (3)',
      'Sam (2)',
      'SAM (4)',
    ]);
  });

  it('must show something', async () => {
    const { voter } = await stage();
    for (const name of ['\u2800', '\u3164 \u2800', '\u0301']) {
      expect(await voter.send('nickname', { name })).toMatchObject({ code: 'invalid' });
    }
  });
});
