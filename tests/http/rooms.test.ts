import { describe, expect, it, onTestFinished } from 'vitest';
import { call, createRoom, hostOf } from '../support/api.ts';
import { startApp, useApp } from '../support/app.ts';
import { useDirectDb } from '../support/database.ts';
import { ADMIN_KEY } from '../support/server-process.ts';
import { connect, displayIn, hostIn, voterIn } from '../support/sockets.ts';
import { useDatabase } from '../support/use-database.ts';

const server = useApp({}, useDatabase());
const db = useDirectDb(server.mongodbUri);
const asAdmin = (method: string, path: string, body?: unknown) =>
  call(`${server.url}/api/rooms${path}`, method, ADMIN_KEY, body);

async function everythingStored() {
  const collections = await db.collections();
  return JSON.stringify(await Promise.all(collections.map((collection) => collection.find().toArray())));
}

describe('a room', () => {
  it('is created with its code, keys and links, and listed without its keys', async () => {
    const { status, body } = await asAdmin('POST', '', { title: '  All hands ' });
    const joinUrl = `${server.url}/r/${body.code}`;
    expect(status).toBe(201);
    expect(body).toMatchObject({
      title: 'All hands',
      identity: 'open',
      current: null,
      joinUrl,
      hostUrl: `${joinUrl}/host#${body.hostKey}`,
    });
    expect(await hostOf(server.url, body).send('GET', '')).toEqual(body);
    const listed = (await asAdmin('GET', '')).body.rooms[0];
    expect(listed.code).toBe(body.code);
    expect(JSON.stringify(listed)).not.toMatch(/key/i);
  });

  it('is listed once, however many pages there are', async () => {
    await Promise.all(Array.from({ length: 101 }, () => createRoom(server.url)));
    const first = (await asAdmin('GET', '')).body;
    const second = (await asAdmin('GET', `?after=${first.next}`)).body;
    const codes = [...first.rooms, ...second.rooms].map((room) => room.code);
    expect([first.rooms.length, second.next]).toEqual([100, null]);
    expect(codes.sort()).toEqual((await db.collection('rooms').distinct('_id')).sort());
  });

  it("stores no key and no voter's secret, and leaves nothing behind when deleted", async () => {
    const room = await createRoom(server.url);
    const board = await room.open({ kind: 'board' });
    const voter = await voterIn(room);
    const { item } = await voter.send('submit', { poll: board.id, key: 'k', text: 'Why?' });
    await voter.vote(board, true, { item: item.id });
    await voter.send('nickname', { name: 'Sam' });

    const stored = await everythingStored();
    expect(stored).toContain(board.id);
    for (const secret of [room.hostKey, room.displayKey, voter.secret, ADMIN_KEY]) expect(stored).not.toContain(secret);
    expect(await room.attempt('DELETE', '')).toMatchObject({ status: 204 });
    expect(await everythingStored()).not.toMatch(new RegExp(`${room.code}|${board.id}`));
  });

  it('is cleared away at the next start if a crash cut its deletion short', async () => {
    const room = await createRoom(server.url);
    const poll = await room.open();
    await (await voterIn(room)).vote(poll, [poll.options[0].id]);
    await db.collection('rooms').deleteOne({ _id: room.code });
    await db.collection('trash').insertOne({ _id: room.code, room: room.code, polls: [poll.id] });
    onTestFinished((await startApp(server.mongodbUri)).close);
    await expect.poll(everythingStored).not.toContain(poll.id);
  });

  it('gets a new host link from the admin, which shuts the old one out', async () => {
    const room = await createRoom(server.url);
    const old = await hostIn(room);
    const recovered = hostOf(server.url, (await asAdmin('POST', `/${room.code}/keys/host`)).body);
    expect(await room.attempt('GET', '')).toMatchObject({ status: 403 });
    await expect.poll(() => old.socket.connected).toBe(false);
    expect(recovered.displayKey).not.toBe(room.displayKey);
    expect(await recovered.attempt('GET', '')).toMatchObject({ status: 200 });
  });

  it('shows a display link that works under a new admin key, and keeps the old one until both are replaced', async () => {
    const room = await createRoom(server.url);
    expect((await room.attempt('GET', '')).body.displayKey).toBe(room.displayKey);
    const { url, close } = await startApp(server.mongodbUri, { adminKey: 'another-admin-key' });
    onTestFinished(close);
    const read = async () => (await call(`${url}/api/rooms/${room.code}`, 'GET', room.hostKey)).body;
    const { displayKey } = await read();
    expect(displayKey).not.toBe(room.displayKey);
    expect((await read()).displayKey).toBe(displayKey);
    const links = [room, { ...room, displayKey }];
    const displays = await Promise.all(links.map((link) => displayIn(link)));

    await call(`${url}/api/rooms/${room.code}/keys/display`, 'POST', room.hostKey);
    await expect.poll(() => displays.map(({ socket }) => socket.connected)).toEqual([false, false]);
    for (const link of links) await expect(displayIn(link)).rejects.toMatchObject({ code: 'forbidden' });
  });

  it("is duplicated with each question once, as a draft, and the host's own items", async () => {
    const room = await createRoom(server.url);
    const poll = await room.open({ title: 'Twice' });
    await (await voterIn(room)).vote(poll, [poll.options[0].id]);
    await room.act(poll, 'rerun');
    const board = await room.open({ kind: 'board', title: 'Photos' });
    await room.send('POST', `/polls/${board.id}/items`, { text: 'Sunset', key: 'p1' });
    await (await voterIn(room)).send('submit', { poll: board.id, key: 'k', text: 'Mine' });

    const copy = hostOf(server.url, (await asAdmin('POST', `/${room.code}/duplicate`, { title: 'Next class' })).body);
    const { polls } = await copy.send('GET', '/polls');
    expect(polls).toMatchObject([
      { title: 'Twice', status: 'draft', round: 1 },
      { title: 'Photos', status: 'draft' },
    ]);
    expect(await copy.results(polls[0])).toMatchObject({ voters: 0 });
    expect(await copy.results(polls[1])).toMatchObject({ total: 1, items: [{ text: 'Sunset', key: 'p1', votes: 0 }] });
  });
});

describe('keys', () => {
  it('allow only their own things, in their own room', async () => {
    const [room, other] = [await createRoom(server.url), await createRoom(server.url)];
    const poll = await room.draft();
    const open = `${server.url}/api/rooms/${room.code}/polls/${poll.id}/open`;
    const forbidden = { status: 403, body: { code: 'forbidden' } };
    for (const key of [ADMIN_KEY, room.displayKey, other.hostKey, 'wrong'])
      expect(await call(open, 'POST', key)).toMatchObject(forbidden);
    for (const key of [room.hostKey, room.displayKey]) {
      expect(await call(`${server.url}/api/rooms`, 'POST', key, { title: 'Mine' })).toMatchObject(forbidden);
    }
    expect(await call(open, 'POST')).toMatchObject({ status: 401, body: { code: 'forbidden' } });
    expect(await other.attempt('POST', `/polls/${poll.id}/open`)).toMatchObject({
      status: 404,
      body: { code: 'not_found' },
    });
    expect((await room.send('GET', `/polls/${poll.id}`)).poll.status).toBe('draft');
  });
});

describe('the server', () => {
  it('says that it lives and is ready, and gives unknown addresses the usual error', async () => {
    for (const path of ['/healthz', '/readyz'])
      expect(await call(server.url + path, 'GET')).toMatchObject({ status: 200 });
    expect(await call(`${server.url}/api/nothing`, 'GET')).toMatchObject({ status: 404, body: { code: 'not_found' } });
    expect(await call(`${server.url}/api/rooms/%zz`, 'GET')).toMatchObject({ status: 400, body: { code: 'invalid' } });
  });

  it('works under a sub-path, whether or not a proxy strips it', async () => {
    const { url, close } = await startApp(server.mongodbUri, { publicUrl: 'https://example.org/polls/' });
    onTestFinished(close);
    expect((await fetch(`${url}/polls`, { redirect: 'manual' })).headers.get('location')).toBe('/polls/');
    for (const prefix of ['', '/polls']) {
      const room = await createRoom(url + prefix);
      const { snapshot } = await connect(
        url,
        { room: room.code, voter: 'v'.repeat(16) },
        { path: `${prefix}/socket.io` },
      );
      expect(snapshot.room.joinUrl).toBe(`https://example.org/polls/r/${room.code}`);
    }
  });
});
