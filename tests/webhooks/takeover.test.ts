import { expect, it, onTestFinished } from 'vitest';
import { adminOf } from '../identity/support.ts';
import { createRoom } from '../support/api.ts';
import { startApp } from '../support/app.ts';
import { startServerProcess } from '../support/server-process.ts';
import { useDatabase } from '../support/use-database.ts';
import { receiverFor } from './receiver.ts';

const mongodbUri = useDatabase();

// One story, so that the lease and the timeout run out together.
it("takes over a killed process's delivery, while a silent receiver times out and holds up no other", async () => {
  const doomed = await startServerProcess({ MONGODB_URI: mongodbUri });
  onTestFinished(() => doomed.kill());
  const first = await createRoom(doomed.url);
  const cutOff = await receiverFor(adminOf(doomed.url), { room: first.code }, (response, n) => n > 1 && response.end());
  await first.open();
  await expect.poll(() => cutOff.requests.length).toBe(1);
  await doomed.kill();

  const { url, close } = await startApp(mongodbUri);
  onTestFinished(close);
  const room = await createRoom(url);
  const silent = await receiverFor(adminOf(url), { room: room.code }, () => {});
  const board = await room.draft({ kind: 'board' });
  await Promise.all(Array.from({ length: 12 }, () => room.send('POST', `/polls/${board.id}/items`, { text: 'Hi' })));
  const prompt = await receiverFor(adminOf(url), { room: room.code });
  await room.act(board, 'open');
  await expect.poll(() => prompt.requests.length).toBe(1);
  // It overtook older events, which wait their turn at the silent receiver.
  expect(silent.requests.length).toBeLessThan(12);

  const patiently = { timeout: 30_000, interval: 250 };
  await expect
    .poll(async () => (await silent.undelivered()).map(({ error }) => error), patiently)
    .toContain('No reply within 10 s');
  await expect.poll(() => cutOff.events().length, patiently).toBe(2);
  expect(cutOff.requests[1].headers['webhook-id']).toBe(cutOff.requests[0].headers['webhook-id']);
});
