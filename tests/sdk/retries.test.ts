import { once } from 'node:events';
import { createServer } from 'node:http';
import { Server } from 'socket.io';
import { expect, it, onTestFinished } from 'vitest';
import { ballotOf, joinRoom, memoryStorage } from '../../client-sdk/src/index.ts';

const ROOM = { room: { code: 'ROOM', version: 1 }, polls: [], results: [], ballots: [], items: [], now: 0 };
const AHEAD = 2 ** 50;

const accept = (vote, ack) => ack({ ok: true, ballot: vote });
const refuse = (code) => (_, ack) => ack({ ok: false, code, message: code });
const supersede = (vote, ack) =>
  ack({ ok: false, code: 'superseded', ballot: { poll: 'p', answer: ['z'], seq: Math.max(AHEAD, vote.seq + 1) } });
const ignore = (_vote, _ack, socket) => socket.emit('presence', { present: 1 });
const disconnect = (_vote, _ack, socket) => socket.disconnect();

/** A stand-in server, for replies that a real one gives only by chance. It meets each vote with the next step. */
async function scripted(steps, handshakes = []) {
  const http = createServer();
  const io = new Server(http);
  const votes = [];
  const lookups = [];
  io.use((_, next) => {
    const code = handshakes.shift();
    next(code && Object.assign(new Error(code), { data: { code, message: code } }));
  });
  io.on('connection', (socket) => {
    socket.emit('snapshot', ROOM);
    socket.on('watch', ({ poll, keys }, ack) => {
      lookups.push(keys);
      ack({ ok: true, poll, version: 1, items: [], unknown: keys });
    });
    socket.on('vote', (vote, ack) => steps[votes.push(vote) - 1](vote, ack, socket));
  });
  await once(http.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => io.close());
  async function join(options) {
    const voter = await joinRoom(`http://127.0.0.1:${http.address().port}`, 'ROOM', options);
    onTestFinished(voter.close);
    return voter;
  }
  return { votes, lookups, join };
}

it.each([
  ['rate_limited', refuse('rate_limited')],
  ['unavailable', refuse('unavailable')],
  ['no acknowledgement', ignore],
  ['a disconnect by the server', disconnect],
])('sends the same vote again after %s, and says that it waits', async (_, failure) => {
  const { votes, join } = await scripted([failure, accept]);
  const voter = await join({ timeout: 1000 });
  const statuses = [];
  voter.subscribe((state) => {
    const { status } = ballotOf(state, 'p');
    if (status !== statuses.at(-1)) statuses.push(status);
  });
  const ballot = await voter.vote('p', ['a']);
  expect(votes).toEqual([ballot, ballot]);
  expect(statuses).toEqual(['sending', 'waiting', 'sending', 'counted']);
});

it('keeps joining after a temporary refusal, and stops at a final one', async () => {
  const { join } = await scripted([disconnect], ['unavailable', 'rate_limited', undefined, 'forbidden']);
  const voter = await join();
  await expect(voter.vote('p', ['a'])).rejects.toMatchObject({ code: 'forbidden' });
  expect(voter.getState()).toMatchObject({ status: 'closed', error: { code: 'forbidden' } });
  expect(ballotOf(voter.getState(), 'p').status).toBe('refused');
});

it('sends a fresh tap that is superseded once more, above the stored seq', async () => {
  const { join } = await scripted([supersede, accept]);
  expect(await (await join()).vote('p', ['a'])).toEqual({ poll: 'p', answer: ['a'], seq: AHEAD + 1 });
});

it.each([
  ['a second time', [supersede, supersede]],
  ['after an unknown outcome', [refuse('unavailable'), supersede]],
  ['after a lost connection', [disconnect, supersede]],
])('gives up a tap that is superseded %s', async (_, steps) => {
  const { votes, join } = await scripted([...steps, accept]);
  await expect((await join()).vote('p', ['a'])).rejects.toMatchObject({ code: 'superseded' });
  expect(votes).toHaveLength(2);
});

it('gives up a restored vote that is superseded', async () => {
  const { votes, join } = await scripted([ignore, supersede, accept]);
  const storage = memoryStorage();
  const before = await join({ storage });
  before.vote('p', ['a']).catch(() => {});
  await expect.poll(() => votes).toHaveLength(1);
  before.close();
  const after = await join({ storage });
  await expect.poll(() => ballotOf(after.getState(), 'p')).toMatchObject({ status: 'refused', answer: ['z'] });
  expect(votes).toEqual([votes[0], votes[0]]);
});

it('does not repeat an unanswered tap that a newer one has replaced', async () => {
  const { votes, join } = await scripted([refuse('unavailable'), accept]);
  const voter = await join();
  const [older, newer] = await Promise.all([voter.vote('p', ['a']), voter.vote('p', ['b'])]);
  expect(older).toEqual(newer);
  expect(votes.map(({ answer }) => answer)).toEqual([['a'], ['b']]);
});

it('looks up the keys of fifty buttons together, leaving out a bad one', async () => {
  const { lookups, join } = await scripted([]);
  const voter = await join();
  const keys = Array.from({ length: 50 }, (_, index) => `story-${index}`);
  const bad = expect(voter.watch('p', [''])).rejects.toMatchObject({ code: 'invalid' });
  const found = await Promise.all(keys.map((key) => voter.watch('p', [key])));
  await bad;
  expect(found.map(({ unknown }) => unknown)).toEqual(keys.map((key) => [key]));
  expect(lookups).toEqual([keys]);
});
