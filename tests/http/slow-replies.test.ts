import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { AbstractCursor } from 'mongodb';
import { beforeAll, expect, it, onTestFinished, vi } from 'vitest';
import { createHostApi, joinRoom } from '../../client-sdk/src/index.ts';
import { SERVER_LIMITS } from '../../server/api/limits/server-limits.ts';
import { createRoom, optionIds } from '../support/api.ts';
import { useApp } from '../support/app.ts';

// Minutes are scaled down: the work outlasts everybody's patience with silence, and the filler comes well within it.
const WORK_MS = 2500;
const TIME_LIMIT_MS = 1500;
beforeAll(() => {
  const { fillerSeconds } = SERVER_LIMITS;
  Object.assign(SERVER_LIMITS, { fillerSeconds: 0.1 });
  return () => Object.assign(SERVER_LIMITS, { fillerSeconds });
});

const server = useApp();
let [room, poll] = [];

beforeAll(async () => {
  room = await createRoom(server.url);
  poll = await room.open();
  const voter = await joinRoom(server.url, room.code);
  await voter.vote(poll, [optionIds(poll)[0]]).finally(voter.close);
});

/** Holds up the next read of the ballots. */
function slowBallots(thenFail = false) {
  const { next } = AbstractCursor.prototype;
  const spy = vi.spyOn(AbstractCursor.prototype, 'next').mockImplementation(async function () {
    if (this.namespace.collection === 'ballots') {
      spy.mockRestore();
      await sleep(thenFail ? 500 : WORK_MS);
      if (thenFail) throw new Error('The database went away');
    }
    return next.call(this);
  });
  onTestFinished(() => spy.mockRestore());
}

/** The host, behind a proxy that drops a silent connection. */
async function impatientHost() {
  const proxy = createServer((client) => {
    const upstream = connect(Number(new URL(server.url).port), '127.0.0.1');
    const drop = () => [client, upstream].map((socket) => socket.destroy());
    client.setTimeout(TIME_LIMIT_MS, drop).on('error', drop).pipe(upstream.on('error', drop)).pipe(client);
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void proxy.close());
  const options = { httpTimeout: TIME_LIMIT_MS, httpRetries: 0 };
  return createHostApi(`http://127.0.0.1:${proxy.address().port}`, room.code, room.hostKey, options);
}

it("finishes an audit that outlasts the SDK's timeout and a proxy's", async () => {
  const host = await impatientHost();
  slowBallots();
  const start = performance.now();
  expect(await host.auditPoll(poll)).toMatchObject({ ok: true, ballots: 1 });
  expect(performance.now() - start).toBeGreaterThan(TIME_LIMIT_MS);
});

it.each(['csv', 'xlsx'])('finishes such an export as %s, with not a byte added', async (format) => {
  const host = await impatientHost();
  const quick = await host.exportFile({ content: 'ballots', format });
  slowBallots();
  const start = performance.now();
  const slow = await host.exportFile({ content: 'ballots', format });
  expect(performance.now() - start).toBeGreaterThan(TIME_LIMIT_MS);
  // A workbook holds the time at which it was made.
  if (format === 'csv') expect(await slow.text()).toBe(await quick.text());
  expect(slow.size).toBe(quick.size);
});

it('rejects an audit or an export that fails after its reply has begun', async () => {
  const host = await impatientHost();
  slowBallots(true);
  await expect(host.auditPoll(poll)).rejects.toMatchObject({ code: 'unavailable' });
  slowBallots(true);
  await expect(host.exportFile({ content: 'ballots' })).rejects.toMatchObject({ code: 'unavailable' });
});
