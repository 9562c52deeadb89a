import { randomUUID } from 'node:crypto';
import { joinRoom } from 'tallyroom-client';
import { encode } from 'uqr';
import { afterAll, beforeAll, expect, it, onTestFinished } from 'vitest';
import { freePort } from '../../server/main/embedded/ports.ts';
import { button, COUNTED, crowdIn, sees } from '../pages/audience.ts';
import { createRoom, optionIds } from '../support/api.ts';
import { launchBrowser } from '../support/browser.ts';
import { startRedis } from '../support/redis.ts';
import { ADMIN_KEY, startServerProcess } from '../support/server-process.ts';
import { connect } from '../support/sockets.ts';
import { useDatabase } from '../support/use-database.ts';
import { startNginx, startProxyWithoutUpgrades } from './nginx.ts';

const MONGODB_URI = useDatabase();
let url: string;
let env: Record<string, string>;
let servers = [];
let redis: Awaited<ReturnType<typeof startRedis>>;
let nginx: Awaited<ReturnType<typeof startNginx>>;
let company: Awaited<ReturnType<typeof startProxyWithoutUpgrades>>;

beforeAll(async () => {
  redis = await startRedis();
  const port = await freePort();
  url = `http://127.0.0.1:${port}/polls`;
  env = { MONGODB_URI, REDIS_URL: redis.url, PUBLIC_URL: url, TRUST_PROXY: 'loopback' };
  servers = await Promise.all([1, 2].map(() => startServerProcess(env)));
  nginx = await startNginx(
    port,
    servers.map((server) => server.port),
  );
  company = await startProxyWithoutUpgrades(port);
});
afterAll(async () => {
  company?.stop();
  await Promise.all([nginx, ...servers].map((program) => program?.stop()));
  await redis?.stop();
});

/** The sockets that each server holds, by its own metrics. */
function socketCounts(): Promise<number[]> {
  return Promise.all(
    servers.map(async (server) => {
      const reply = await fetch(`${server.url}/metrics`, { headers: { authorization: `Bearer ${ADMIN_KEY}` } });
      const counts = (await reply.text()).matchAll(/^tallyroom_sockets\S* (\d+)$/gm);
      return [...counts].reduce((sum, [, count]) => sum + Number(count), 0);
    }),
  );
}

it('serves pages, assets, API, socket, join links and the QR code under /polls/, also without WebSocket', async () => {
  const browser = await launchBrowser(['--no-proxy-server']);
  onTestFinished(() => browser.close());
  const strays: string[] = [];
  async function open(address: string) {
    const page = await browser.newPage({ locale: 'en-US' });
    page.on('pageerror', (error) => strays.push(String(error)));
    page.on('response', (reply) => {
      if (!reply.ok() || !new URL(reply.url()).pathname.startsWith('/polls/')) strays.push(reply.url());
    });
    await page.goto(address);
    return page;
  }
  const room = await createRoom(url);
  expect(room.joinUrl).toBe(`${url}/r/${room.code}`);

  const display = await open(room.displayUrl);
  const drawn = await display.getByRole('img', { name: 'QR code' }).locator('path').first().getAttribute('d');
  const { data } = encode(room.joinUrl, { ecc: 'M', border: 3 });
  const dark = data.flatMap((row, y) => row.flatMap((isDark, x) => (isDark ? `M${x} ${y}` : [])));
  expect(drawn.match(/M\d+ \d+/g)).toEqual(dark);

  const poll = await room.draft();
  const host = await open(room.hostUrl);
  await button(host, /^Open/).first().click();
  for (const address of [room.joinUrl, `${company.origin}/polls/r/${room.code}`]) {
    const phone = await open(address);
    await button(phone, 'Tea').click();
    await sees(phone, COUNTED);
  }
  await sees(display, '100%');
  expect(await room.audit(poll)).toMatchObject({ ok: true, ballots: 2 });
  await (await open(`${url}/`)).getByRole('textbox').first().waitFor();
  expect(strays).toEqual([]);
  expect((await fetch(url)).url).toBe(`${url}/`);
  expect((await fetch(`${url}/sdk.js`)).status).toBe(200);
});

it('lets a whole hall in from one address, each to vote once, spread over both servers', async () => {
  const room = await createRoom(url);
  const poll = await room.open();
  const hall = await crowdIn(room, 300);
  await Promise.all(hall.map((voter) => voter.vote(poll.id, [optionIds(poll)[0]])));
  expect(await room.audit(poll)).toMatchObject({ ok: true, ballots: 300 });
  for (const count of await socketCounts()) expect(count).toBeGreaterThan(60);
});

it('falls back to polling where upgrades are refused, and keeps each client with one of the two servers', async () => {
  await expect.poll(socketCounts).toEqual([0, 0]);
  const room = await createRoom(url);
  const poll = await room.open();
  const refusedBefore = company.refused();
  // Stock clients that never reconnect, so one request to the wrong server would fail the test.
  const options = { path: '/polls/socket.io', transports: ['websocket', 'polling'], tryAllTransports: true };
  const hall = await Promise.all(
    Array.from({ length: 40 }, () => connect(company.origin, { room: room.code, voter: randomUUID() }, options)),
  );
  await Promise.all(hall.map((voter) => voter.vote(poll, [optionIds(poll)[0]])));
  await expect.poll(() => hall.map((voter) => voter.results(poll).voters)).toEqual(Array(40).fill(40));
  expect(company.refused() - refusedBefore).toBeGreaterThanOrEqual(40);
  expect(new Set(hall.map(({ socket }) => socket.io.engine.transport.name))).toEqual(new Set(['polling']));
  for (const count of await socketCounts()) expect(count).toBeGreaterThan(0);
});

it('loses no vote in a rolling restart, by WebSocket or by polling', async () => {
  const room = await createRoom(url);
  const poll = await room.open();
  const [tea, coffee, water] = optionIds(poll);
  const addresses = [url, `${company.origin}/polls`].flatMap((address) => Array(8).fill(address));
  const hall = await Promise.all(addresses.map((address) => joinRoom(address, room.code)));
  onTestFinished(() => {
    for (const voter of hall) voter.close();
  });
  for (const [index, option] of [tea, coffee].entries()) {
    const stopped = servers[index].stop();
    await Promise.all([stopped, ...hall.map((voter) => voter.vote(poll.id, [option]))]);
    expect((await room.results(poll)).counts[option]).toBe(16);
    servers[index] = await startServerProcess({ ...env, PORT: String(servers[index].port) });
  }
  expect((await room.results(poll)).counts).toEqual({ [tea]: 0, [coffee]: 16, [water]: 0 });
  expect(await room.audit(poll)).toMatchObject({ ok: true, ballots: 16 });
});

it("passes on a file larger than nginx's default limit", async () => {
  const room = await createRoom(url);
  const headers = { authorization: `Bearer ${room.hostKey}`, 'content-type': 'text/csv' };
  const body = 'x'.repeat(2 * 1024 * 1024);
  const reply = await fetch(`${url}/api/rooms/${room.code}/import`, { method: 'POST', headers, body });
  expect([reply.status, (await reply.json()).code]).toEqual([400, 'invalid']);
});
