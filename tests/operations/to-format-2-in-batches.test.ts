import { expect, it, onTestFinished, vi } from 'vitest';
import { toFormat2 } from '../../server/storage/format-2.ts';
import { createRoom, hostOf } from '../support/api.ts';
import { startApp } from '../support/app.ts';
import { useDirectDb } from '../support/database.ts';
import { useDatabase } from '../support/use-database.ts';

const uri = useDatabase();
const db = useDirectDb(uri);

it('converts a board of format 1 that takes several batches, although the first attempt breaks off', async () => {
  const before = await startApp(uri);
  const created = await createRoom(before.url);
  const board = await created.open({ kind: 'board' });
  await before.close();

  const poll = board.id;
  const numbers = Array.from({ length: 450 }, (_, index) => index);
  const plain = { poll, state: 'visible', votes: 1, version: 1, createdAt: 1, pinned: false, answered: false };
  await db
    .collection('items')
    .insertMany(numbers.map((n) => ({ ...plain, _id: `${poll}:i${n}`, id: `i${n}`, text: `Q${n}`, order: n + 1 })));
  await db.collection('participants').insertMany(numbers.map((n) => ({ _id: `${poll}:v${n}`, ballots: 1, items: [] })));
  await db.collection('ballots').insertMany(numbers.map((n) => ({ _id: `${poll}:v${n}:i${n}`, answer: true, seq: 1 })));
  const $set = { voters: 450, lastOrder: 450, itemCounts: { visible: 450, pending: 0, hidden: 0 } };
  await db.collection('polls').updateOne({ _id: poll }, { $set, $unset: { itemPages: true, recentItems: true } });
  await db.collection('meta').updateOne({}, { $set: { format: 1 } });

  const { step } = toFormat2;
  const dying = vi.spyOn(toFormat2, 'step').mockImplementation(async (tx, after) => {
    const next = await step(tx, after);
    if (after.startsWith(`2/${poll}`)) throw new Error('The process is gone');
    return next;
  });
  onTestFinished(() => dying.mockRestore());
  await expect(startApp(uri)).rejects.toThrow();
  dying.mockRestore();
  expect(await db.collection('items').countDocuments({ poll }), 'still in format 1').toBe(250);

  const server = await startApp(uri);
  onTestFinished(server.close);
  const room = hostOf(server.url, created);
  expect(await room.audit(board)).toMatchObject({ ok: true, voters: 450, ballots: 450 });
  const { items, total } = await room.results(board);
  expect([total, items[0].text, items[49].text]).toEqual([450, 'Q0', 'Q49']);
  expect(await db.collection('ballots').countDocuments()).toBe(0);
});
