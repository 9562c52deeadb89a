import { expect, it, onTestFinished } from 'vitest';
import { ItemEdits } from '../../model/voting/item-edits.ts';
import { connectStore } from '../../server/storage/connect.ts';
import { readItemTable, saveItems } from '../../server/storage/items.ts';
import { readPoll } from '../../server/storage/polls.ts';
import { createRoom, optionIds } from '../support/api.ts';
import { useApp } from '../support/app.ts';
import { useDirectDb } from '../support/database.ts';
import { displayIn, voterIn } from '../support/sockets.ts';
import { useDatabase } from '../support/use-database.ts';

const server = useApp({}, useDatabase());
const db = useDirectDb(server.mongodbUri);
const ITEMS = 10_000;
const UPVOTES = 3000;

/** Every query and update that the server makes during `work`, as MongoDB's profiler saw it. */
async function profiled(work: () => Promise<void>) {
  await db.command({ profile: 2 });
  await work();
  await db.command({ profile: 0 });
  const operations = await db
    .collection('system.profile')
    .find({ appName: 'tallyroom', planSummary: { $exists: true } })
    .toArray();
  await db.collection('system.profile').drop();
  // The change stream follows the oplog.
  return operations.filter((operation) => !operation.ns.includes('$cmd') && operation.op !== 'getmore');
}

function explain({ ns, op, command }) {
  const collection = ns.split('.').at(-1);
  const { find, filter, sort, limit, aggregate, pipeline, findAndModify, query, update, q, u, multi } = command;
  const commands = [
    find && { find, filter, ...(sort && { sort }), ...(limit && { limit }) },
    aggregate && { aggregate, pipeline, cursor: {} },
    findAndModify && { findAndModify, query, update },
    op === 'update' && { update: collection, updates: [{ q, u, multi }] },
    op === 'remove' && { delete: collection, deletes: [{ q, limit }] },
  ];
  return db.command({ explain: commands.find(Boolean), verbosity: 'queryPlanner' });
}

it('no query of a join, a vote, a broadcast or a close scans a collection', async () => {
  const room = await createRoom(server.url);
  const options = ['A', 'B'];
  const operations = await profiled(async () => {
    const [voter, display] = [await voterIn(room), await displayIn(room)];
    await voter.send('nickname', { name: 'Ada' });
    for (const [fields, answerTo] of [
      [{ kind: 'ranking', options }, (poll, turn) => [optionIds(poll)[turn]]],
      [{ kind: 'quiz', options, correct: [0], allowChange: true }, (poll, turn) => [optionIds(poll)[turn]]],
      [{ kind: 'words', moderation: 'approve' }, (_poll, turn) => [`word ${turn}`]],
      [{ kind: 'board', results: 'after-close' }, (_poll, turn) => (turn ? null : true)],
    ]) {
      const poll = await room.open(fields);
      const { item } = await voter.send('submit', { poll: poll.id, key: 'k', text: 'Why?' });
      for (const turn of [0, 1])
        expect(await voter.vote(poll, answerTo(poll, turn), { item: item?.id })).toMatchObject({ ok: true });
      const { version } = await room.act(poll, 'close');
      await expect.poll(() => display.results(poll)?.version).toBe(version);
    }
    await voterIn(room, voter.secret);
  });

  const touched = new Set(operations.map(({ ns }) => ns.split('.').at(-1)));
  expect([...touched]).toEqual(
    expect.arrayContaining(['rooms', 'polls', 'ballots', 'items', 'participants', 'players']),
  );
  const shapes = new Map(
    operations.map((operation) => [
      `${operation.ns} ${operation.op} ${operation.queryHash} ${operation.planSummary}`,
      operation,
    ]),
  );
  for (const operation of shapes.values()) {
    const plan = JSON.stringify(await explain(operation), (key, value) =>
      key === 'rejectedPlans' ? undefined : value,
    );
    expect(plan, JSON.stringify(operation.command)).not.toContain('COLLSCAN');
  }
});

it('a vote, a broadcast and a page read no more of a large board than they show', async () => {
  const room = await createRoom(server.url);
  const board = await room.open({ kind: 'board' });
  const popular = await room.send('POST', `/polls/${board.id}/items`, { text: 'Popular', key: 'popular' });
  const store = await connectStore(server.mongodbUri, console);
  onTestFinished(() => store.close());
  await store.transact(async (tx) => {
    const poll = await readPoll(tx, { room: room.code, poll: board.id });
    const edits = new ItemEdits(poll, await readItemTable(tx, poll));
    for (let n = 0; n < ITEMS; n++) edits.add({ id: `i${n}`, text: `Item ${n}`, state: 'visible', createdAt: n });
    await saveItems(tx, edits);
  });
  const upvote = (n) => ({ _id: `${board.id}:v${n}`, upvotes: { [popular.id]: 1 }, ballots: 1, items: [] });
  await db.collection('participants').insertMany(Array.from({ length: UPVOTES }, (_, n) => upvote(n)));

  const operations = await profiled(async () => {
    const voter = await voterIn(room);
    await voter.send('watch', { poll: board.id, keys: ['popular'] });
    await voter.vote(board, true, { item: popular.id });
    await expect.poll(() => [voter.results(board).voters, voter.all('items').length]).toEqual([1, 1]);
    for (const sort of ['votes', 'time']) {
      const { next } = await voter.send('list', { poll: board.id, sort });
      expect((await voter.send('list', { poll: board.id, sort, after: next })).items).toHaveLength(50);
    }
    await voterIn(room, voter.secret);
  });

  // A lookup of several ids also sees the key after each.
  const read = operations.map(({ keysExamined, docsExamined }) => Math.max(keysExamined / 2, docsExamined));
  expect(Math.max(...read)).toBeGreaterThanOrEqual(50);
  expect(operations.filter((_, index) => read[index] > 60).map(({ command }) => command)).toEqual([]);
});
