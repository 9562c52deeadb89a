import { expect, it, onTestFinished } from 'vitest';
import { createMetrics } from '../../server/runtime/metrics.ts';
import { createRoom, optionIds } from '../support/api.ts';
import { startApp, useApp } from '../support/app.ts';
import { scrape } from '../support/metrics.ts';
import { ADMIN_KEY } from '../support/server-process.ts';
import { displayIn, votersIn } from '../support/sockets.ts';

const server = useApp();

it("counts an app's sockets, votes, commits and broadcasts, apart from another app's in the process", async () => {
  const second = await startApp(server.mongodbUri);
  onTestFinished(second.close);
  const room = await createRoom(server.url);
  const poll = await room.open();
  const [display, voters] = [await displayIn(room), await votersIn(room, 5)];
  await Promise.all(voters.map((voter) => voter.vote(poll, [optionIds(poll)[0]])));
  await voters[0].vote(poll, ['no such option']);
  await expect.poll(() => [display, voters[0]].map((screen) => screen.results(poll).voters)).toEqual([5, 5]);

  const metrics = await scrape(server.url);
  expect(metrics).toMatchObject({
    sockets: 6,
    live_rooms: 1,
    'votes_total{outcome="ok"}': 5,
    'votes_total{outcome="invalid"}': 1,
    'votes_total{outcome="unavailable"}': 0,
    batch_size_sum: 6,
    commit_seconds_count: metrics.batch_size_count,
  });
  expect(metrics.commit_seconds_sum).toBeGreaterThan(0);
  for (const to of ['staff', 'voters']) {
    const [sum, count] = ['sum', 'count'].map((part) => metrics[`commit_to_broadcast_seconds_${part}{to="${to}"}`]);
    expect(sum / count).toBeGreaterThan(0);
    expect(sum / count).toBeLessThan(30);
  }
  expect(Object.keys(metrics).join()).not.toMatch(new RegExp(`${room.code}|${poll.id}`));
  expect(await scrape(second.url)).toMatchObject({ sockets: 0, 'votes_total{outcome="ok"}': 0 });
});

it('times no broadcast to hosts and displays when there are none', async () => {
  const room = await createRoom(server.url);
  const poll = await room.open();
  const [voter] = await votersIn(room, 1);
  const toStaff = async () => (await scrape(server.url))['commit_to_broadcast_seconds_count{to="staff"}'];
  const before = await toStaff();
  await voter.vote(poll, [optionIds(poll)[0]]);
  await expect.poll(() => voter.results(poll).voters).toBe(1);
  expect(await toStaff()).toBe(before);
});

it('notices a blocked event loop', async () => {
  const lag = async () => (await scrape(server.url)).event_loop_lag_seconds_sum;
  const before = await lag();
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 500);
  expect(await lag()).toBeGreaterThan(before + 0.39);
});

it('serves every metric as Prometheus text', async () => {
  const reply = await fetch(`${server.url}/metrics`, { headers: { authorization: `Bearer ${ADMIN_KEY}` } });
  expect(reply.headers.get('content-type')).toMatch('text/plain; version=0.0.4');
  const { registry, stop } = createMetrics({ sockets: () => 0, rooms: () => 0 });
  stop();
  const names = registry.getMetricsAsArray().map(({ name }) => name);
  expect((await reply.text()).match(/(?<=^# TYPE )\w+/gm).sort()).toEqual(names.sort());
});
