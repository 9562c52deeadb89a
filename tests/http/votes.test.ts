import { randomUUID } from 'node:crypto';
import { createVoterApi } from 'tallyroom-client';
import { describe, expect, it } from 'vitest';
import { SERVER_LIMITS } from '../../server/api/limits/server-limits.ts';
import { assembly, download, memberIn } from '../formal/support.ts';
import { adminOf, forbidden, hostApiOf, SECRET, sign } from '../identity/support.ts';
import { createRoom, optionIds } from '../support/api.ts';
import { useTwoApps } from '../support/cluster.ts';
import { useDirectDb } from '../support/database.ts';
import { overHttp } from '../support/http-voter.ts';
import { scrape } from '../support/metrics.ts';
import { voterIn } from '../support/sockets.ts';
import { useDatabase } from '../support/use-database.ts';
import { openSurvey, QUIZ, respondentIn } from '../surveys/support.ts';

const cluster = useTwoApps(useDatabase());
const db = useDirectDb(cluster.mongodbUri);

const SCALE = { kind: 'scale' };
const botIn = (room, secret: string = randomUUID(), headers = {}) => ({
  ...overHttp(room, `Voter ${secret}`, headers),
  secret,
});
const invitedTo = (room, { token }, device?: string) =>
  overHttp(room, `Invite ${token}`, device ? { 'tallyroom-device': device } : {});
const onOther = (room) => ({ ...room, url: cluster.b });
const lasting = ({ status: _status, now: _now, present: _present, ...rest }) => rest;

describe('a vote over HTTP', () => {
  it('is retried by its seq, changed, retracted and refused as on a socket', async () => {
    const room = await createRoom(cluster.a);
    const poll = await room.open(SCALE);
    const bot = botIn(room);
    const ballot = { poll: poll.id, answer: 3, seq: 5 };
    const before = (await scrape(cluster.a))['votes_total{outcome="ok"}'] ?? 0;
    for (const _ of [1, 2]) expect(await bot.send('votes', ballot)).toEqual({ status: 200, ok: true, ballot });
    expect((await scrape(cluster.a))['votes_total{outcome="ok"}']).toBe(before + 2);

    const socket = await voterIn(room, bot.secret);
    for (const [status, vote] of [
      [409, { ...ballot, seq: 4 }],
      [400, { ...ballot, seq: 6, answer: 99 }],
      [400, { ...ballot, seq: 6, edition: 7 }],
      [400, { poll: poll.id, answer: 1 }],
      [404, { ...ballot, poll: (await (await createRoom(cluster.a)).open(SCALE)).id }],
    ]) {
      expect(await bot.send('votes', vote)).toEqual({ status, ...(await socket.send('vote', vote)) });
    }
    expect(await bot.vote(poll, null, { seq: 6 })).toMatchObject({ ok: true });
    expect(await room.results(poll)).toMatchObject({ voters: 0 });
    await room.act(poll, 'close');
    expect(await bot.vote(poll, null, { seq: 6 })).toMatchObject({ ok: true });
    expect(await bot.vote(poll, 1, { seq: 7 })).toMatchObject({ status: 409, ok: false, code: 'poll_closed' });
  });

  it('is not locked out by a device whose clock is ahead, and undoes no later choice', async () => {
    const room = await createRoom(cluster.a);
    const poll = await room.open(SCALE);
    const phone = botIn(room);
    const client = (options = {}) => createVoterApi(room.url, room.code, { voter: phone.secret }, options);
    /** Its first request reaches the server only after `meanwhile`. */
    function delayed(meanwhile: () => Promise<unknown>) {
      const waits = [meanwhile];
      return client({ fetch: async (...request) => Promise.resolve(waits.pop()?.()).then(() => fetch(...request)) });
    }
    const superseded = { code: 'superseded' };

    const slow = delayed(async () => {
      const sentAt = Date.now();
      await expect.poll(Date.now).toBeGreaterThan(sentAt);
      await client().vote(poll, 2);
    });
    await expect(slow.vote(poll, 1)).rejects.toMatchObject(superseded);

    const ahead = Date.now() + 3_600_000;
    await phone.vote(poll, 1, { seq: ahead });
    expect(await client().vote(poll, 3)).toMatchObject({ answer: 3, seq: ahead + 1 });
    await expect(client().vote(poll, 1, { seq: 7 })).rejects.toMatchObject(superseded);
    await expect(delayed(() => Promise.reject(new Error('Lost'))).vote(poll, 1)).rejects.toMatchObject(superseded);
    const overtaken = delayed(() => Promise.resolve().then(() => overtaken.vote(poll, 4)));
    await expect(overtaken.vote(poll, 1)).rejects.toMatchObject(superseded);
    expect(await room.results(poll)).toMatchObject({ voters: 1, mean: 4 });
  });

  it("reaches the voter's sockets in every process, with the results that it unlocks", async () => {
    const room = await createRoom(cluster.a);
    const poll = await room.open({ ...SCALE, results: 'after-vote' });
    const bot = botIn(room);
    const tabs = await Promise.all([voterIn(room, bot.secret), voterIn(onOther(room), bot.secret)]);
    const { ballot } = await bot.vote(poll, 2);
    await expect.poll(() => tabs.map((tab) => tab.all('ballot'))).toEqual([[ballot], [ballot]]);
    await expect.poll(() => tabs.map((tab) => tab.results(poll).mean)).toEqual([2, 2]);
  });

  it('stores no reply under an Idempotency-Key, may not be cached, and can come from any page', async () => {
    const room = await createRoom(cluster.a);
    const poll = await room.open(SCALE);
    const bot = botIn(room, randomUUID(), { 'idempotency-key': 'the same' });
    await bot.vote(poll, 1);
    expect(await bot.vote(poll, 2)).toMatchObject({ ballot: { answer: 2 } });
    expect(await db.collection('replies').countDocuments({ room: room.code })).toBe(0);

    const asked = 'authorization,content-type,tallyroom-device';
    for (const [path, body] of [['state'], ['votes', {}]]) {
      const { headers } = await bot.request(path, body);
      expect([headers.get('cache-control'), headers.get('access-control-allow-origin')]).toEqual(['no-store', '*']);
      const preflight = { method: 'OPTIONS', headers: { 'access-control-request-headers': asked } };
      const allowed = await fetch(`${room.url}/api/rooms/${room.code}/${path}`, preflight);
      expect(allowed.headers.get('access-control-allow-headers')).toBe(asked);
    }
  });

  it('says what is wrong with a header or a body', async () => {
    const room = await createRoom(cluster.a);
    const poll = await room.open({ kind: 'text' });
    const keyless = await fetch(`${room.url}/api/rooms/${room.code}/state`);
    expect([keyless.status, keyless.headers.get('www-authenticate')]).toEqual([401, 'Voter, Invite, JWT, SSO']);
    expect(await keyless.json()).toMatchObject({ ok: false, code: 'forbidden' });
    for (const [bot, refusal] of [
      [overHttp(room, `Bearer ${room.hostKey}`), { status: 403, message: expect.stringContaining('Voter SECRET') }],
      [botIn(room, 'short'), { status: 400, field: 'Authorization' }],
      [botIn(room, 'é'.repeat(20)), { status: 400, message: 'Authorization: Use only ASCII characters' }],
      [botIn(room, randomUUID(), { 'tallyroom-device': 'short' }), { status: 400, field: 'Tallyroom-Device' }],
      [overHttp(room, 'Invite a-token'), { status: 403, reason: 'voter_required' }],
      [botIn({ ...room, code: 'BBBBBB' }), { status: 404, code: 'not_found' }],
    ]) {
      expect(await bot.vote(poll, 'Hello')).toMatchObject({ ...refusal, ok: false });
    }
    expect(await botIn(room).vote(poll, ' '.repeat(SERVER_LIMITS.messageBytes))).toMatchObject({
      status: 413,
      ok: false,
      message: 'What was sent is larger than 128 KiB.',
    });
    const asForm = botIn(room, randomUUID(), { 'content-type': 'application/x-www-form-urlencoded' });
    expect(await asForm.vote(poll, 'Hello')).toMatchObject({ status: 415, ok: false, code: 'invalid' });
    expect(await room.results(poll)).toMatchObject({ voters: 0 });
  });

  it('limits one voter over all their requests, and lets a bot vote for hundreds from one address', async () => {
    const room = await createRoom(cluster.a);
    const poll = await room.open(SCALE);
    const greedy = botIn(room);
    const started = performance.now();
    const reads = await Promise.all(Array.from({ length: 150 }, () => greedy.state()));
    const allowed = SERVER_LIMITS.socketBurst + ((performance.now() - started) / 1000) * SERVER_LIMITS.socketPerSecond;
    expect(reads.filter(({ status }) => status === 200).length * 5).toBeLessThanOrEqual(allowed);
    const votes = await Promise.all(Array.from({ length: 250 }, () => greedy.vote(poll, 1, { seq: 1 })));
    for (const replies of [reads, votes]) {
      expect(replies).toContainEqual(expect.objectContaining({ status: 429, code: 'rate_limited' }));
    }

    const other = await room.open(SCALE);
    const replies = await Promise.all(Array.from({ length: 300 }, () => botIn(room).vote(other, 4)));
    expect(replies.filter(({ ok }) => !ok)).toEqual([]);
    expect(await room.audit(other)).toMatchObject({ ok: true, voters: 300 });
  });

  it('counts a wrong invite as a guess, and a wrong poll as none', async () => {
    const room = await assembly(cluster.a, ['Ada']);
    const guesses = async () => (await scrape(cluster.a)).wrong_guesses_total;
    const before = await guesses();
    expect(await invitedTo(room, room.invites[0]).vote({ id: 'nothing' }, 1)).toMatchObject({ status: 404 });
    expect(await invitedTo(room, { token: 'wrong' }).state()).toMatchObject(forbidden('invite_invalid'));
    expect(await guesses()).toBe(before + 1);
  });
});

describe('who may vote over HTTP', () => {
  it('keeps newcomers out of a locked room, and takes out a flood that is shut out', async () => {
    const room = await createRoom(cluster.a);
    const poll = await room.open(SCALE);
    const flood = Array.from({ length: 10 }, () => botIn(room));
    await Promise.all(flood.map((bot) => bot.vote(poll, 1)));
    await room.send('PATCH', '', { locked: true });
    expect(await botIn(room).vote(poll, 1)).toMatchObject({ status: 403, ...forbidden('locked') });
    expect(await botIn(onOther(room), flood[0].secret).vote(poll, 2, { seq: 2 })).toMatchObject({ ok: true });

    await hostApiOf(room).shutOut({ since: 0 });
    expect(await flood[1].vote(poll, 2)).toMatchObject(forbidden('shut_out'));
    expect(await flood[1].state()).toMatchObject(forbidden('shut_out'));
    expect(await room.audit(poll)).toMatchObject({ ok: true, voters: 0 });
  });

  it("keeps an invite's ballot on its device, and ends with the invite", async () => {
    const room = await assembly(cluster.a, ['Ada']);
    const poll = await room.open({ ...SCALE, results: 'after-vote' });
    const [invite] = room.invites;
    const device = randomUUID();
    const { ballot } = await invitedTo(room, invite, device).vote(poll, 2);
    expect((await memberIn(room, invite, device)).snapshot.ballots).toEqual([ballot]);

    const mark = { poll: poll.id, elsewhere: true };
    for (const other of [invitedTo(room, invite), invitedTo(room, invite, randomUUID())]) {
      expect(await other.vote(poll, 3, { seq: 9 })).toMatchObject({ status: 409, reason: 'elsewhere', ballot: mark });
      const { ballots, results } = await other.state();
      expect([ballots, results[0].kind]).toEqual([[mark], undefined]);
    }
    await room.send('POST', `/invites/${invite.id}/revoke`);
    expect(await invitedTo(room, invite, device).vote(poll, 4)).toMatchObject(forbidden('invite_revoked'));
  });

  it('makes one voter of all tokens for a user, and refuses one that is expired or under a replaced key', async () => {
    const room = await createRoom(cluster.a, { identity: 'jwt', jwt: { secret: SECRET } });
    const poll = await room.open(SCALE);
    const as = async (claims) => createVoterApi(room.url, room.code, { jwt: await sign(room, claims) });
    await (await as({ jti: '1' })).vote(poll, 1, { seq: 1 });
    const ada = await as({ jti: '2' });
    expect(await ada.vote(poll, 5)).toMatchObject({ answer: 5 });
    expect((await ada.getSnapshot()).results).toMatchObject([{ voters: 1, mean: 5 }]);
    await expect(ada.vote(poll, 1, { seq: 1 })).rejects.toMatchObject({ code: 'superseded', ballot: { answer: 5 } });
    await expect((await as({ exp: 1 })).vote(poll, 1)).rejects.toMatchObject(forbidden('jwt_expired'));
    await adminOf(room.url).replaceJwtKey(room.code, { secret: 'n'.repeat(32) });
    await expect(ada.vote(poll, 1)).rejects.toMatchObject(forbidden('jwt_invalid'));
  });

  it('gives a formal vote its receipt, again on a retry, and needs a device for it', async () => {
    const room = await assembly(cluster.a, ['Ada']);
    const poll = await room.open({ formal: true });
    const [tea, coffee] = optionIds(poll);
    const [invite] = room.invites;
    expect(await invitedTo(room, invite).vote(poll, [tea])).toMatchObject({ status: 400, field: 'device' });
    const tab = await memberIn(onOther(room), invite);
    const ada = createVoterApi(room.url, room.code, { invite: invite.token, device: tab.device });
    const { receipt } = await ada.vote(poll, [tea]);
    expect((await ada.vote(poll, [tea])).receipt).toEqual(receipt);
    await expect(ada.vote(poll, [coffee])).rejects.toMatchObject({ code: 'already_voted' });
    await expect.poll(() => tab.all('ballot')[0]).toMatchObject({ answer: [tea] });
    for (const only of [{}, { poll: poll.id }]) {
      expect((await ada.getSnapshot(only)).ballots).toMatchObject([{ answer: [tea] }]);
    }
    await room.act(poll, 'close');
    await expect.poll(async () => (await download(room, poll, 'record')).lines).toContain(receipt.lines[0]);
  });
});

describe('the state over HTTP', () => {
  it("is the snapshot of the voter's socket, and so hides what that hides", async () => {
    const room = await createRoom(cluster.a);
    const [answered, unanswered] = [
      await room.open({ ...SCALE, results: 'after-vote' }),
      await room.open({ results: 'after-vote' }),
    ];
    const quiz = await room.open(QUIZ);
    const board = await room.open({ kind: 'board', results: 'after-close', moderation: 'approve' });
    const draft = await room.draft();
    const survey = await openSurvey(room, [QUIZ, SCALE]);
    const item = await room.send('POST', `/polls/${board.id}/items`, { text: 'Cake' });
    const bot = botIn(room);
    const tab = await voterIn(room, bot.secret);
    await tab.send('submit', { poll: board.id, key: 'k', text: 'Waiting for approval' });
    await tab.send('nickname', { name: 'Ada' });
    const replies = await Promise.all([
      bot.vote(answered, 2),
      bot.vote(quiz, [optionIds(quiz)[0]]),
      bot.vote(board, true, { item: item.id }),
      bot.vote(survey.questions[1], 4),
    ]);
    expect(replies.map(({ status }) => status)).toEqual([200, 200, 200, 200]);

    const state = await botIn(onOther(room), bot.secret).state();
    expect(lasting(state)).toEqual(lasting((await voterIn(onOther(room), bot.secret)).snapshot));
    expect(state.results.filter(({ kind }) => kind).map(({ poll }) => poll)).toEqual([answered.id]);
    expect(state.polls.map(({ id }) => id)).toContain(unanswered.id);
    expect(state.items).toMatchObject([{ items: [{ state: 'pending' }] }]);
    expect(JSON.stringify(await botIn(room).state())).not.toMatch(/Waiting for approval|"correct"|"votes"/);
    expect(await bot.state(`?poll=${draft.id}`)).toMatchObject({ status: 404 });

    const respondent = await respondentIn(room, survey, { voter: bot.secret });
    expect(lasting(await bot.state(`?survey=${survey.id}`))).toEqual(lasting(respondent.snapshot));
  });

  it('names the polls that do not fit, and gives each in full when asked', async () => {
    const room = await createRoom(cluster.a);
    const options = Array.from({ length: 100 }, (_, index) => `${index}`.padEnd(200, '語'));
    const polls = await Promise.all([1, 2, 3, 4, 5].map(() => room.open({ options })));
    const bot = botIn(room);
    const { polls: sent, more } = await bot.state();
    const missing = polls.filter(({ id }) => !sent.some((poll) => poll.id === id));
    expect(Object.keys(more)).toContain(missing[0].id);

    const { ballot } = await bot.vote(missing[0], [optionIds(missing[0])[0]]);
    expect(await bot.state(`?poll=${missing[0].id}`)).toMatchObject({
      polls: [{ id: missing[0].id }],
      results: [{ voters: 1 }],
      ballots: [ballot],
    });
  });
});
