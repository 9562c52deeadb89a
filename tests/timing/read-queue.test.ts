import { setImmediate as nextTurn } from 'node:timers/promises';
import { afterEach, expect, it, vi } from 'vitest';
import { sparingly } from '../../server/runtime/log.ts';
import { MAX_READING, ReadQueue, SPARE_FOR_STAFF } from '../../server/runtime/read-queue.ts';

afterEach(() => void vi.useRealTimers());

it('starts a read only when another has ended, well or badly, with hosts and displays ahead of the crowd', async () => {
  const queue = new ReadQueue();
  const started = [];
  const ask = async (readFor, count) => {
    const read = () => new Promise((finish, fail) => started.push({ readFor, finish, fail }));
    for (let n = 0; n < count; n++) queue.inTurn(readFor, read).catch(() => {});
    await nextTurn();
  };
  await ask('voters', MAX_READING + 5);
  expect(started).toHaveLength(MAX_READING);
  await ask('staff', SPARE_FOR_STAFF + 1);
  expect([started.length, queue.waiting]).toEqual([MAX_READING + SPARE_FOR_STAFF, 6]);

  const inFlight = started.splice(0);
  inFlight[0].fail(new Error('No primary'));
  await nextTurn();
  expect(started.map(({ readFor }) => readFor)).toEqual(['staff']);
  for (const { finish } of inFlight) finish();
  await nextTurn();
  expect([started.length, queue.waiting]).toEqual([6, 0]);
  for (const { finish } of started) finish();
});

it('logs a warning that keeps coming up once in ten seconds, with its count', () => {
  vi.useFakeTimers({ toFake: ['performance'] });
  const log = { warn: vi.fn() };
  const { warn } = sparingly(log);
  for (let n = 0; n < 100; n++) warn({}, 'busy');
  warn({}, 'broken');
  vi.advanceTimersByTime(10_000);
  warn({}, 'busy');
  expect(log.warn.mock.calls).toEqual([
    [{ times: 1 }, 'busy'],
    [{ times: 1 }, 'broken'],
    [{ times: 100 }, 'busy'],
  ]);
});
