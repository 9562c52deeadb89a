import { describe, expect, it } from 'vitest';
import { createRoom, optionIds } from '../support/api.ts';
import { useApp } from '../support/app.ts';
import { scrape } from '../support/metrics.ts';
import { connect, voterIn } from '../support/sockets.ts';
import { openWire, wireIn } from './wire.ts';

const server = useApp();
const KIB = 1024;

describe.each(['websocket', 'polling'])('by %s', (transport) => {
  it('refuses a large or binary message by its acknowledgement, and keeps the connection', async () => {
    const room = await createRoom(server.url);
    const poll = await room.open({ kind: 'text' });
    const voter = await connect(
      room.url,
      { room: room.code, voter: 'a-voter-who-says-much' },
      { transports: [transport] },
    );
    const tooLarge = { ok: false, code: 'invalid', message: 'This message is too large: the limit is 128 KiB.' };
    expect(await voter.vote(poll, 'x'.repeat(128 * KIB))).toEqual(tooLarge);
    expect(await voter.vote(poll, '語'.repeat(43 * KIB))).toEqual(tooLarge);
    expect((await voter.vote(poll, 'x'.repeat(127 * KIB))).message).toMatch('500 characters');
    expect((await voter.vote(poll, [Buffer.alloc(9), Buffer.alloc(9)])).message).toMatch('Binary attachments');
    voter.socket.emit('vote', 'x'.repeat(128 * KIB));
    expect(await voter.vote(poll, 'Brief')).toMatchObject({ ok: true });
    expect(voter.all('refused')).toEqual([{ event: 'vote', code: 'invalid', message: tooLarge.message }]);
  });
});

it('closes with "message too big" past what it will take in', async () => {
  const wire = await wireIn(await createRoom(server.url));
  wire.socket.send('4'.repeat(512 * KIB + 1));
  expect(await wire.closed).toBe(1009);
});

it('refuses a large handshake', async () => {
  await expect(connect(server.url, { room: 'BBBBBB', voter: 'x'.repeat(16 * KIB) })).rejects.toEqual({
    code: 'invalid',
    message: 'This message is too large: the limit is 16 KiB.',
  });
});

it('seats nobody twice for a connection that repeats its handshake', async () => {
  const room = await createRoom(server.url);
  const wire = await openWire(room.url);
  for (let sent = 0; sent < 100; sent++) wire.introduce(room);
  await wire.closed;
  expect((await wire.frame('44')).data.message).toMatch('one handshake');
  expect((await voterIn(room)).snapshot.present).toBe(1);
});

describe('events', () => {
  /** How many of so many events were let through, and how many more the time taken could explain. */
  async function burst(voter, count, perSecond) {
    const startedAt = performance.now();
    const replies = await Promise.all(
      Array.from({ length: count }, () => voter.send('unwatch', { poll: 'p', keys: [] })),
    );
    expect(replies.filter((reply) => !reply.ok && reply.code !== 'rate_limited')).toEqual([]);
    return {
      passed: replies.filter(({ ok }) => ok).length,
      refill: ((performance.now() - startedAt) / 1000) * perSecond,
    };
  }

  it('are limited for each socket, and not for its neighbour', async () => {
    const room = await createRoom(server.url);
    const [eager, neighbour] = [await voterIn(room), await voterIn(room)];
    const { passed, refill } = await burst(eager, 600, 50);
    expect(passed).toBeGreaterThanOrEqual(200);
    expect(passed).toBeLessThanOrEqual(200 + refill);
    expect((await burst(neighbour, 200, 50)).passed).toBe(200);
  });

  it('are limited for each voter, however many sockets they open', async () => {
    const room = await createRoom(server.url);
    const tabs = await Promise.all(Array.from({ length: 8 }, () => voterIn(room, 'one-voter-with-many-tabs')));
    const bursts = await Promise.all(tabs.map((tab) => burst(tab, 200, 100)));
    const passed = bursts.reduce((sum, each) => sum + each.passed, 0);
    expect(passed).toBeGreaterThanOrEqual(400);
    expect(passed).toBeLessThanOrEqual(401 + Math.max(...bursts.map(({ refill }) => refill)));
  });
});

it.each([
  ['events', '421["react",{}]', 10_000],
  ['acknowledgements', '431[]', 10_000],
  ['pongs', '3', 10_000],
  ['large events', `421["react","${'x'.repeat(100 * KIB)}"]`, 100],
])('cuts off a client that floods it with %s, while others vote', async (_what, frame, count) => {
  const room = await createRoom(server.url);
  const poll = await room.open();
  const [wire, voter] = [await wireIn(room), await voterIn(room)];
  const dropped = async () => (await scrape(room.url))['dropped_connections_total{reason="flooding"}'];
  const before = await dropped();
  for (let sent = 0; sent < count; sent++) wire.socket.send(frame);
  expect(await voter.vote(poll, [optionIds(poll)[0]])).toMatchObject({ ok: true });
  await wire.closed;
  expect((await wire.frame('42["refused"'))[1].code).toBe('rate_limited');
  expect(await dropped()).toBe(before + 1);
});
