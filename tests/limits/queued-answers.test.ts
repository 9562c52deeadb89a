import { expect, it, onTestFinished, vi } from 'vitest';
import { CommitQueue } from '../../server/rooms/commit-queue.ts';
import { createRoom } from '../support/api.ts';
import { useApp } from '../support/app.ts';
import { voterIn } from '../support/sockets.ts';

const server = useApp();

it('checks a large answer before it waits for the database, and queues only what is left of it', async () => {
  const room = await createRoom(server.url);
  const [poll, voter] = await Promise.all([room.open({ kind: 'text' }), voterIn(room)]);
  const queued = vi.spyOn(CommitQueue.prototype, 'add');
  onTestFinished(() => queued.mockRestore());

  expect(await voter.vote(poll, 'x'.repeat(100_000))).toMatchObject({ code: 'invalid', field: 'answer' });
  expect(await voter.vote(poll, 'More tea'.padEnd(100_000))).toMatchObject({ ok: true });
  expect(queued.mock.calls.map(([, , vote]) => vote)).toMatchObject([{ answer: 'More tea' }]);
});
