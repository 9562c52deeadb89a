import { once } from 'node:events';
import { createServer } from 'node:http';
import { Server } from 'socket.io';
import { expect, it, onTestFinished, vi } from 'vitest';
import { createVoterClient, joinRoom } from '../../client-sdk/src/index.ts';
import { createRoom } from '../support/api.ts';
import { startApp, useApp } from '../support/app.ts';
import { closing, eventually } from './stage.ts';

vi.mock('../../client-sdk/src/connection/backoff.ts', () => ({ backoff: () => 50 }));

const server = useApp();

/** A web server that gives every request the same answer. */
async function otherSite(status: number, headers = {}, port = 0) {
  const site = { url: '', requests: 0, http: createServer(), close: () => site.http.close().closeAllConnections() };
  site.http.on('request', (_request, response) => {
    site.requests++;
    response.writeHead(status, headers).end('<h1>Hello</h1>');
  });
  await once(site.http.listen(port, '127.0.0.1'), 'listening');
  onTestFinished(site.close);
  site.url = `http://127.0.0.1:${site.http.address().port}`;
  return site;
}

const noTallyroom = (url: string, cause: string) => ({
  code: 'invalid',
  temporary: false,
  message: expect.stringContaining(`no Tallyroom at the URL ${url}: something else answers, with ${cause}`),
});

it.each([200, 403, 404])('rejects a URL at which another site answers with %i', async (status) => {
  const { url } = await otherSite(status);
  await expect(joinRoom(url, 'BBBBBB')).rejects.toMatchObject(noTallyroom(url, `HTTP ${status}`));
});

it('rejects a wrong sub-path, also by WebSocket alone, and says where a redirect leads', async () => {
  const url = `${server.url}/polls`;
  const socket = { transports: ['websocket'] };
  await expect(joinRoom(url, 'BBBBBB', { socket })).rejects.toMatchObject(noTallyroom(url, 'HTTP 404'));
  const moved = await otherSite(301, { location: url });
  await expect(joinRoom(moved.url, 'BBBBBB')).rejects.toMatchObject(noTallyroom(moved.url, `a redirect to ${url}`));
});

it("rejects another app's Socket.IO, which never sends a room", async () => {
  const { url, http } = await otherSite(404);
  const io = new Server(http);
  onTestFinished(() => io.engine.close());
  await expect(joinRoom(url, 'BBBBBB', { timeout: 500 })).rejects.toMatchObject(noTallyroom(url, 'HTTP 404'));
});

it.each([429, 502, 503])('keeps trying while a proxy answers %i', async (status) => {
  const proxy = await otherSite(status);
  const voter = closing(createVoterClient(proxy.url, 'BBBBBB'));
  await expect.poll(() => proxy.requests).toBeGreaterThan(12);
  expect(voter.getState().status).toBe('connecting');
});

it('waits for a server that is away, and once joined outlasts another site in its place', async () => {
  const room = await createRoom(server.url);
  const placeholder = await otherSite(503);
  const port = Number(new URL(placeholder.url).port);
  placeholder.close();
  const voter = closing(createVoterClient(placeholder.url, room.code));
  const first = await startApp(server.mongodbUri, {}, port);
  await voter.ready;
  await first.close();

  const stranger = await otherSite(404, {}, port);
  await expect.poll(() => stranger.requests).toBeGreaterThan(8);
  stranger.close();
  onTestFinished((await startApp(server.mongodbUri, {}, port)).close);
  await eventually(voter, ({ status }) => status).toBe('connected');
});
