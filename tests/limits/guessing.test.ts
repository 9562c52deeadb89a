import { EventEmitter } from 'node:events';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { notFound } from '../../model/refusal.ts';
import { addressReader, Guesses } from '../../server/api/limits/guesses.ts';
import { createRoom } from '../support/api.ts';
import { useApp } from '../support/app.ts';
import { connect } from '../support/sockets.ts';

const from = (remoteAddress, forwarded?) => ({ socket: { remoteAddress }, headers: { 'x-forwarded-for': forwarded } });

it('takes an address from the proxies that it trusts, and an IPv6 one by its prefix', () => {
  const [direct, proxied] = [addressReader(false), addressReader(['10.0.0.0/8'])];
  expect(direct(from('::ffff:192.0.2.1', '192.0.2.9'))).toBe('192.0.2.1');
  expect(proxied(from('192.0.2.1', '192.0.2.9'))).toBe('192.0.2.1');
  expect(proxied(from('10.0.0.1', '192.0.2.8, 192.0.2.9:4711'))).toBe('192.0.2.9');
  expect(proxied(from('10.0.0.1', 'nonsense'))).toBe(proxied(from('10.0.0.1', 'other nonsense')));
  expect(direct(from('2001:db8:0:1::1'))).toBe(direct(from('2001:db8:0:ff::2')));
  expect(direct(from('2001:db8:0:1::1'))).not.toBe(direct(from('2001:db8:0:100::1')));
});

describe('on a simulated clock', () => {
  let guesses: Guesses;
  beforeEach(() => {
    vi.useFakeTimers();
    guesses = new Guesses(false, () => {});
  });
  afterEach(() => void vi.useRealTimers());

  function attempt(code, { address = '192.0.2.1', connection = new EventEmitter() } = {}) {
    const sent = { connection, verdict: undefined, done: undefined };
    const verify = async () => {
      if (code !== 'RIGHT') throw notFound('room');
      return 'in';
    };
    sent.done = guesses
      .check({ request: from(address), connection, isOpen: () => true, code, key: undefined }, verify)
      .catch((error) => error.code)
      .then((verdict) => (sent.verdict = verdict));
    return sent;
  }
  const storm = (count) => Array.from({ length: count }, (_, index) => attempt(`WRONG${index}`));
  async function verdictAfter(ms, sent) {
    await vi.advanceTimersByTimeAsync(ms);
    return sent.verdict;
  }

  it.each([
    [1, 10],
    [80, 10],
    [160, 20],
  ])('gives a guesser on %i connections %i verdicts a second', async (connections, perSecond) => {
    let verdicts = 0;
    async function guess() {
      for (;;) {
        await attempt('WRONG').done;
        verdicts++;
      }
    }
    for (let opened = 0; opened < connections; opened++) void guess();
    await vi.advanceTimersByTimeAsync(20_000);
    const before = verdicts;
    await vi.advanceTimersByTimeAsync(40_000);
    expect((verdicts - before) / 40 / perSecond).toBeCloseTo(1, 1);
  });

  it("delays a guesser's neighbour by 8 s at most, and only once", async () => {
    storm(200);
    const neighbour = attempt('RIGHT');
    expect(await verdictAfter(0, attempt('RIGHT', { address: '192.0.2.2' }))).toBe('in');
    expect(await verdictAfter(7999, neighbour)).toBeUndefined();
    expect(await verdictAfter(1, neighbour)).toBe('in');
    storm(200);
    expect(await verdictAfter(0, attempt('RIGHT'))).toBe('in');
  });

  it('tells nothing to one who hangs up early and asks again, or who shares a connection', async () => {
    storm(200);
    const hasty = attempt('RIGHT');
    await vi.advanceTimersByTimeAsync(100);
    expect(await verdictAfter(0, attempt('RIGHT', hasty))).toBe('rate_limited');
    hasty.connection.emit('close');
    await vi.advanceTimersByTimeAsync(8000);
    storm(200);
    expect(await verdictAfter(7000, attempt('RIGHT'))).toBeUndefined();
  });

  it('holds nobody once the process stops', async () => {
    const last = storm(200).at(-1);
    await vi.advanceTimersByTimeAsync(0);
    guesses.release();
    expect(await verdictAfter(0, last)).toBe('rate_limited');
  });
});

describe('a real server', () => {
  const server = useApp({ trustProxy: ['loopback'] });
  const byHttp = (address, code, key) =>
    fetch(`${server.url}/api/rooms/${code}`, {
      headers: { authorization: `Bearer ${key}`, 'x-forwarded-for': address },
    }).then(async (reply) => (await reply.json()).title ?? 'refused');
  const bySocket = (address, room, hostKey) =>
    connect(server.url, { room, hostKey }, { extraHeaders: { 'x-forwarded-for': address } }).then(
      ({ snapshot }) => snapshot.room.title,
      () => 'refused',
    );

  it.each([
    ['HTTP', byHttp, bySocket, '192.0.2.1'],
    ['socket', bySocket, byHttp, '192.0.2.2'],
  ])('slows parallel guesses by %s, and lets the neighbour in', async (_name, guess, enter, address) => {
    const room = await createRoom(server.url);
    const startedAt = performance.now();
    const wrong = Array.from({ length: 76 }, (_, index) =>
      guess(address, index % 2 ? room.code : 'BBBBBB', `key${index}`),
    );
    await wrong[55];
    expect(await enter(address, room.code, room.hostKey)).toBe('Test room');
    expect(new Set(await Promise.all(wrong))).toEqual(new Set(['refused']));
    expect(performance.now() - startedAt).toBeGreaterThan(2400);
  });
});
