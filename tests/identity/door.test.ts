import { expect, it, onTestFinished } from 'vitest';
import { createRoom, hostOf, optionIds } from '../support/api.ts';
import { startApp, useApp } from '../support/app.ts';
import { rowsOf, useDirectDb } from '../support/database.ts';
import { displayIn, hostIn, voterIn, votersIn } from '../support/sockets.ts';
import { useDatabase } from '../support/use-database.ts';
import { adminOf, forbidden } from './support.ts';

const server = useApp({}, useDatabase());
const db = useDirectDb(server.mongodbUri);
const arrivals = (room) => db.collection('arrivals').countDocuments(rowsOf(room.code));

it('refuses newcomers, and lets back in whoever was inside, in a process that never saw them', async () => {
  const room = await createRoom(server.url);
  const poll = await room.open();
  const [awake, asleep] = await votersIn(room, 2);
  asleep.socket.close();
  expect(await room.send('PATCH', '', { locked: true })).toMatchObject({ locked: true });

  const fresh = await startApp(server.mongodbUri);
  onTestFinished(fresh.close);
  const newcomer = 'a-newcomer-who-keeps-trying';
  for (const place of [room, { ...room, url: fresh.url }]) {
    await Promise.all([
      expect(voterIn(place, newcomer)).rejects.toMatchObject(forbidden('locked')),
      ...[voterIn(place, asleep.secret), voterIn(place, awake.secret), displayIn(place), hostIn(place)],
    ]);
  }
  expect(await awake.vote(poll, [optionIds(poll)[0]])).toMatchObject({ ok: true });
  await room.send('PATCH', '', { locked: false });
  await voterIn(room, newcomer);
});

it('records a crowd in a few writes and a return in none, and deletes them with the room', async () => {
  const room = await createRoom(server.url);
  const crowd = await votersIn(room, 100);
  const written = await arrivals(room);
  expect(written).toBeGreaterThan(0);
  expect(written).toBeLessThan(50);
  await voterIn(room, crowd[0].secret);
  await room.send('PATCH', '', { locked: true });
  expect(await arrivals(room)).toBe(written);

  await voterIn(hostOf(room.url, await adminOf(room.url).duplicateRoom(room.code)));
  await room.send('DELETE', '');
  expect(await arrivals(room)).toBe(0);
});

it('has no door in a room with invites', async () => {
  const room = await createRoom(server.url, { identity: 'invite' });
  expect(await room.attempt('PATCH', '', { locked: true })).toMatchObject({ status: 409 });
  expect(await room.send('GET', '')).toMatchObject({ locked: false });
});
