import { describe, expect, it } from 'vitest';
import { createRoom, optionIds } from '../support/api.ts';
import { useApp } from '../support/app.ts';
import { displayIn, voterIn, votersIn } from '../support/sockets.ts';

const server = useApp();
const choice = { kind: 'choice', title: 'Lunch?', options: ['Soup', 'Salad'] };
const conflict = { status: 409, body: { code: 'conflict' } };

describe('creating a poll', () => {
  it('gives a draft with the defaults, which opens once and becomes current', async () => {
    const room = await createRoom(server.url);
    const { status, body: draft } = await room.attempt('POST', '/polls', choice);
    expect(status).toBe(201);
    expect(draft).toMatchObject({
      status: 'draft',
      results: 'live',
      allowChange: true,
      maxChoices: 1,
      options: [{ label: 'Soup' }, { label: 'Salad' }],
    });
    expect(await room.draft({ results: 'after-vote' })).toMatchObject({ allowChange: false });
    expect(await room.attempt('POST', `/polls/${draft.id}/close`)).toMatchObject(conflict);
    const opened = await room.act(draft, 'open');
    expect(await room.act(draft, 'open')).toEqual(opened);
    expect((await room.send('GET', '')).current).toBe(draft.id);
  });

  it('names the field at fault, and stores nothing', async () => {
    const room = await createRoom(server.url);
    const cases = [
      [{ ...choice, kind: 'essay' }, /^kind: Must be one of choice, /],
      [{ ...choice, title: { $ne: null } }, /^title: /],
      [{ ...choice, title: ' \u200b ' }, /^title: Must not be empty/],
      [{ ...choice, title: 'x'.repeat(501) }, /^title: Too long: the limit is 500/],
      [{ ...choice, title: 'a\u0000b' }, /^title: Holds a control/],
      [{ ...choice, title: 'a\ud800' }, /^title: Not valid Unicode/],
      [{ ...choice, options: undefined }, /^options: /],
      [{ ...choice, options: ['Soup'] }, /^options: Too few/],
      [{ ...choice, options: ['Soup', 7] }, /^options\.1: /],
      [{ ...choice, options: ['Café', 'Cafe\u0301 '] }, /^options: "Café" is listed twice/],
      [{ ...choice, options: Array.from({ length: 101 }, (_, n) => `${n}`) }, /^options: Too many: the limit is 100/],
      [{ ...choice, maxChoices: 3 }, /^maxChoices: There are only 2/],
      [{ ...choice, maxchoices: 2 }, /maxchoices/],
      [{ ...choice, results: 'never' }, /^results: /],
      [{ ...choice, kind: 'words' }, /^options\.0: This kind of poll has no options/],
      [{ ...choice, kind: 'quiz', correct: [2] }, /^correct: /],
      [{ ...choice, kind: 'quiz', correct: [0], results: 'live' }, /^results: /],
      [{ kind: 'scale', title: 'Rate', min: 5, max: 5 }, /^max: /],
      [[], /^Must be a JSON object/],
      [null, /^Must be a JSON object/],
    ];
    for (const [body, message] of cases) {
      const refusal = await room.attempt('POST', '/polls', body);
      expect(refusal).toEqual({
        status: 400,
        body: {
          code: 'invalid',
          message: expect.stringMatching(message),
          field: /^(\S+): /.exec(refusal.body.message)?.[1],
        },
      });
    }
    expect(await room.send('GET', '/polls')).toEqual({ polls: [] });
  });

  it('counts what a person sees against the length limit, with a byte cap apart', async () => {
    const room = await createRoom(server.url);
    const withLabel = async (label: string) =>
      (await room.attempt('POST', '/polls', { ...choice, options: [label, 'Other'] })).status;
    expect(await withLabel('👍🏽'.repeat(200))).toBe(201);
    expect(await withLabel('👍🏽'.repeat(201))).toBe(400);
    expect(await withLabel(`e${'\u0301'.repeat(4000)}`)).toBe(400);
  });

  it('takes an empty body with a JSON content type, and refuses broken JSON', async () => {
    const room = await createRoom(server.url);
    const poll = await room.draft();
    const post = (path: string, body: string) =>
      fetch(`${server.url}/api/rooms/${room.code}${path}`, {
        method: 'POST',
        headers: { authorization: `Bearer ${room.hostKey}`, 'content-type': 'application/json' },
        body,
      });
    expect((await post(`/polls/${poll.id}/open`, '')).status).toBe(200);
    expect(await (await post('/polls', '{"kind":')).json()).toMatchObject({ code: 'invalid' });
  });
});

describe('editing', () => {
  it('changes, copies, reorders and deletes drafts freely', async () => {
    const room = await createRoom(server.url);
    const [a, b] = [await room.draft({ title: 'A' }), await room.draft({ title: 'B' })];
    const titles = async () => (await room.send('GET', '/polls')).polls.map((poll) => poll.title);
    const copy = await room.act(a, 'duplicate');
    expect(await room.send('PATCH', `/polls/${copy.id}`, { kind: 'scale', title: 'A2', max: 10 })).toMatchObject({
      kind: 'scale',
      min: 1,
      max: 10,
      options: [],
    });
    expect(await titles()).toEqual(['A', 'A2', 'B']);
    await room.send('PUT', '/order', { polls: [b.id, a.id, copy.id] });
    await room.send('DELETE', `/polls/${a.id}`);
    await room.draft({ title: 'C' });
    expect(await titles()).toEqual(['B', 'A2', 'C']);
    expect(await room.attempt('PUT', '/order', { polls: [b.id] })).toMatchObject(conflict);
  });

  it('keeps 50 votes through a corrected title, and refuses to remove or replace an option', async () => {
    const room = await createRoom(server.url);
    const poll = await room.open();
    const [tea] = optionIds(poll);
    const voters = await votersIn(room, 50);
    await Promise.all(voters.map((voter) => voter.vote(poll, [tea])));
    await room.send('PATCH', `/polls/${poll.id}`, { title: 'Corrected', options: ['Tea', 'Coffee', 'Water'] });
    await expect.poll(() => voters[0].poll(poll).title).toBe('Corrected');

    for (const changes of [
      { options: ['Tea', 'Coffee'] },
      { options: ['Beer', 'Coffee', 'Water'] },
      { maxChoices: 2 },
    ]) {
      expect(await room.attempt('PATCH', `/polls/${poll.id}`, changes)).toMatchObject({
        status: 409,
        body: { message: expect.stringContaining('Run the poll again') },
      });
    }
    expect(await room.results(poll)).toMatchObject({ voters: 50, counts: { [tea]: 50 } });
  });

  it('lets either the edit or the first vote win when they race, never both', async () => {
    const room = await createRoom(server.url);
    const voter = await voterIn(room);
    for (let race = 0; race < 8; race++) {
      const poll = await room.open();
      const editing = room.attempt('PATCH', `/polls/${poll.id}`, { options: ['Beer', 'Coffee', 'Water'] });
      await new Promise((resolve) => setTimeout(resolve, race * 3));
      const [vote, edit] = await Promise.all([voter.vote(poll, [optionIds(poll)[0]]), editing]);
      expect([vote.code ?? 'ok', edit.status]).toBeOneOf([
        ['ok', 409],
        ['invalid', 200],
      ]);
    }
  });

  it('refuses a vote chosen before the scale was turned round', async () => {
    const room = await createRoom(server.url);
    const poll = await room.open({ kind: 'scale', minLabel: 'Bad', maxLabel: 'Good' });
    const { edition } = await room.send('PATCH', `/polls/${poll.id}`, { minLabel: 'Good', maxLabel: 'Bad' });
    const voter = await voterIn(room);
    expect(await voter.vote(poll, 5, { edition: poll.edition })).toMatchObject({ code: 'invalid' });
    expect(await voter.vote(poll, 5, { edition })).toMatchObject({ ok: true });
  });

  it('tells the screens of a deleted poll, and takes no more votes for it', async () => {
    const room = await createRoom(server.url);
    const poll = await room.open();
    const voter = await voterIn(room);
    await room.send('DELETE', `/polls/${poll.id}`);
    expect(await voter.vote(poll, [optionIds(poll)[0]])).toMatchObject({ code: 'not_found' });
    await expect
      .poll(() => [voter.all('removed'), voter.all('room').at(-1)?.current])
      .toEqual([[{ poll: poll.id }], null]);
  });
});

describe('running a poll again', () => {
  it('keeps the old round, and the new one stays at zero when an old vote is retried', async () => {
    const room = await createRoom(server.url);
    const first = await room.open();
    const [tea] = optionIds(first);
    const voter = await voterIn(room);
    await voter.vote(first, [tea], { seq: 1 });
    const second = await room.act(first, 'rerun');
    expect(second).toMatchObject({ status: 'open', round: 2, previous: first.id, options: first.options });
    expect((await room.act(first, 'rerun')).id).toBe(second.id);

    expect(await voter.vote(first, [tea], { seq: 1 })).toMatchObject({ ok: true });
    const { snapshot } = await displayIn(room);
    expect(snapshot.room.current).toBe(second.id);
    expect(snapshot.polls.map((poll) => poll.status)).toEqual(['closed', 'open']);
    expect(snapshot.results.map((results) => results.counts[tea])).toEqual([1, 0]);
  });
});

it('keeps the indentation of the first of several lines, and trims a single line', async () => {
  const room = await createRoom(server.url);
  const poll = await room.draft({ title: '\n  a()\n  b()\n', options: ['  x\ny', 'x\ny', ' z '] });
  expect([poll.title, ...poll.options.map(({ label }) => label)]).toEqual(['  a()\n  b()', '  x\ny', 'x\ny', 'z']);
});
