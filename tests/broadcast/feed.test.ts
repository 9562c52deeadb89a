import { setImmediate as nextTurn } from 'node:timers/promises';
import { expect, it, vi } from 'vitest';
import { Feed } from '../../server/live/feed.ts';

it.each([
  ['warns of a stream that breaks', false, 1],
  ['says nothing of one that breaks because the process is stopping', true, 0],
])('%s', async (_what, stopsFirst, warnings) => {
  let fail = (_error: Error) => {};
  const store = { db: { client: { withSession: () => new Promise((_, reject) => (fail = reject)) } } };
  const log = { warn: vi.fn() };
  const feed = new Feed({ store, log, channel: { listen() {} } });
  if (stopsFirst) await feed.stop();
  fail(new Error('The client is closed'));
  await nextTurn();
  await feed.stop();
  expect(log.warn).toHaveBeenCalledTimes(warnings);
});
