import { once } from 'node:events';
import { Server } from 'socket.io';
import { expect, it, onTestFinished, vi } from 'vitest';
import { createRoom, optionIds } from '../support/api.ts';
import { startApp } from '../support/app.ts';
import { scrape } from '../support/metrics.ts';
import { connect, voterIn, votersIn } from '../support/sockets.ts';
import { useDatabase } from '../support/use-database.ts';
import { exchange, openWire, wireIn } from './wire.ts';

const mongodbUri = useDatabase();

async function start(options = {}) {
  const bind = vi.spyOn(Server.prototype, 'bind');
  const running = await startApp(mongodbUri, options);
  onTestFinished(running.close);
  const [io] = bind.mock.contexts;
  bind.mockRestore();
  return {
    ...running,
    io,
    room: await createRoom(running.url),
    sockets: async () => (await scrape(running.url)).sockets,
  };
}

it('holds MAX_SOCKETS connections, silent ones too, and tells the next one why not', async () => {
  const { url, room, sockets } = await start({ maxSockets: 3 });
  const [silent] = [await openWire(url), ...(await votersIn(room, 2))];
  await expect(voterIn(room)).rejects.toEqual({
    code: 'unavailable',
    message: expect.stringContaining('all the sockets'),
  });
  await expect.poll(sockets).toBe(3);

  const surplus = await openWire(url);
  const refused = await fetch(`${url}/socket.io/?EIO=4&transport=polling`);
  expect([refused.status, (await refused.json()).message]).toEqual([403, expect.stringContaining('all the sockets')]);

  for (const { socket } of [silent, surplus]) socket.terminate();
  await expect.poll(sockets).toBe(2);
  await voterIn(room);
});

it('closes a connection that never shakes hands', async () => {
  const { url, io } = await start();
  expect(io.connectTimeout()).toBe(20_000);
  io.connectTimeout(100);
  await (await openWire(url)).closed;
});

it('drops a client that never reads, and keeps those that do', async () => {
  const { url, io, room } = await start();
  const [deaf, reader] = [await wireIn(room), await voterIn(room)];
  deaf.socket.pause();
  const polling = `${url}/socket.io/?EIO=4&transport=polling`;
  const { sid } = JSON.parse((await (await fetch(polling)).text()).slice(1));
  await fetch(`${polling}&sid=${sid}`, {
    method: 'POST',
    body: `40{"room":"${room.code}","voter":"one-who-never-polls"}`,
  });
  await expect.poll(() => io.sockets.sockets.size).toBe(3);

  // More than the kernel's buffers hold, which real results would take minutes to fill.
  for (let sent = 0; sent < 40; sent++) {
    io.emit('filler', 'x'.repeat(500_000));
    await once(reader.socket, 'filler');
  }
  await expect
    .poll(() => scrape(url))
    .toMatchObject({ sockets: 1, 'dropped_connections_total{reason="not_reading"}': 2 });
  const poll = await room.open();
  expect(await reader.vote(poll, [optionIds(poll)[0]])).toMatchObject({ ok: true });
});

it('keeps nothing for a wrong code', async () => {
  const { url } = await start();
  for (const last of 'BCDFG') {
    await expect(connect(url, { room: `BBBBB${last}`, voter: 'someone-who-mistypes' })).rejects.toMatchObject({
      code: 'not_found',
    });
  }
  expect((await scrape(url)).live_rooms).toBe(0);
});

it('answers a request that is too slow or too large', async () => {
  const { app, url, room } = await start();
  expect(app.server).toMatchObject({ headersTimeout: 10_000, requestTimeout: 150_000, timeout: 60_000 });
  const head = `POST /api/rooms/${room.code}/polls HTTP/1.1\r\nhost: x\r\nauthorization: Bearer ${room.hostKey}\r\n`;
  const sized = (bytes, start = head) => `${start}content-type: application/json\r\ncontent-length: ${bytes}\r\n\r\n{`;
  expect(await exchange(url, sized(2 ** 20 + 1))).toMatch(/^HTTP\/1.1 413.*"invalid".*larger than 1 MB/s);
  expect(await exchange(url, sized(2 ** 24 + 1, head.replace('polls', 'import')))).toMatch(/ 413.*larger than 16 MB/s);
  expect(await exchange(url, `${head}x: ${'x'.repeat(17_000)}\r\n\r\n`)).toMatch(/^HTTP\/1.1 431.*"invalid"/s);

  Object.assign(app.server, { headersTimeout: 100, requestTimeout: 200 });
  for (const reply of await Promise.all([exchange(url, head), exchange(url, sized(50))])) {
    expect(reply).toMatch(/^HTTP\/1.1 408.*"invalid".*too long to arrive/s);
  }
});

// HALL=5000 runs it at full size.
it('lets a whole hall behind one address in, and counts each vote once', async () => {
  const size = Number(process.env.HALL ?? 300);
  const { room } = await start();
  const poll = await room.open({ results: 'after-close' });
  const voters = [];
  while (voters.length < size) voters.push(...(await votersIn(room, Math.min(500, size - voters.length))));
  async function vote(voter) {
    const reply = await voter.vote(poll, [optionIds(poll)[0]], { seq: 1 });
    // A slow database is no refusal.
    return reply.code === 'unavailable' ? vote(voter) : reply;
  }
  const replies = await Promise.all(voters.map(vote));
  expect(replies.filter((reply) => !reply.ok)).toEqual([]);
  expect(await room.audit(poll)).toMatchObject({ ok: true, voters: size });
});
