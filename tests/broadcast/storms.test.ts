import { AbstractCursor, ChangeStream } from 'mongodb';
import { afterEach, describe, expect, it, onTestFinished, vi } from 'vitest';
import { TIME_LIMIT_MS } from '../../server/runtime/batcher.ts';
import { MAX_READING } from '../../server/runtime/read-queue.ts';
import { connectStore } from '../../server/storage/connect.ts';
import { openWire } from '../limits/wire.ts';
import { createRoom, optionIds } from '../support/api.ts';
import { useApp } from '../support/app.ts';
import { scrape } from '../support/metrics.ts';
import { displayIn, hostIn, voterIn, votersIn } from '../support/sockets.ts';

const logged = [];
const server = useApp({ logger: { level: 'warn', stream: { write: (line) => logged.push(JSON.parse(line)) } } });
const metric = async (name: string) => (await scrape(server.url))[name];

afterEach(() => void vi.restoreAllMocks());

/** Makes the server's reads by id in one collection wait, as on a busy database, and records the ids of each. */
function holdReadsOf(collection: string) {
  let release = () => {};
  const released = new Promise<void>((resolve) => (release = resolve));
  onTestFinished(() => release());
  const reads = [];
  const held = new WeakSet();
  const { next } = AbstractCursor.prototype;
  vi.spyOn(AbstractCursor.prototype, 'next').mockImplementation(async function () {
    const _id = this.namespace.collection === collection && this.cursorFilter?._id;
    if (_id && !this.session?.inTransaction() && !held.has(this)) {
      held.add(this);
      reads.push(_id.$in ?? [_id]);
      await released;
    }
    return next.call(this);
  });
  return { reads, release };
}

/** Finds the timers that are set from now on, so that a test can end them early. */
function watchTimers(isWanted: (ms: number) => boolean) {
  const timers = vi.spyOn(globalThis, 'setTimeout');
  return () => timers.mock.calls.filter(([, ms]) => isWanted(ms)).map(([fire]) => fire);
}

async function roomWithPoll() {
  const room = await createRoom(server.url);
  return { room, poll: await room.open() };
}

describe('while a crowd waits for the database', () => {
  it('the host and the display get in, and votes are counted', async () => {
    const { room, poll } = await roomWithPoll();
    const early = await voterIn(room);
    const ballots = holdReadsOf('ballots');
    let crowdIsIn = false;
    const crowd = votersIn(room, 5).then(() => (crowdIsIn = true));
    await expect.poll(() => ballots.reads.length).toBe(1);

    const [display] = await Promise.all([displayIn(room), hostIn(room)]);
    expect(await early.vote(poll, [optionIds(poll)[0]])).toMatchObject({ ok: true });
    await expect.poll(() => display.results(poll).voters).toBe(1);
    expect(crowdIsIn).toBe(false);
    ballots.release();
    await crowd;
  });

  it('wrong keys wait with the crowd, and not ahead of the host', async () => {
    const { room } = await roomWithPoll();
    const ballots = holdReadsOf('ballots');
    const crowd = voterIn(room);
    await expect.poll(() => ballots.reads.length).toBe(1);
    const guesser = await openWire(server.url);
    guesser.socket.send(`40${JSON.stringify({ room: room.code, hostKey: 'a guess' })}`);

    await hostIn(room);
    expect(guesser.frames.join()).not.toContain('forbidden');
    ballots.release();
    expect((await guesser.frame('44')).data.code).toBe('forbidden');
    await crowd;
  });

  it('nothing is read for a phone that hangs up', async () => {
    const { room } = await roomWithPoll();
    const ballots = holdReadsOf('ballots');
    const first = voterIn(room);
    await expect.poll(() => ballots.reads.length).toBe(1);
    const impatient = await openWire(server.url);
    impatient.introduce(room);
    impatient.socket.close();
    await expect.poll(() => metric('sockets')).toBe(1);

    ballots.release();
    await Promise.all([first, voterIn(room)]);
    expect(ballots.reads.flat()).toHaveLength(2);
  });

  it('those who wait too long are told to try again, and the log says so once', async () => {
    const { room } = await roomWithPoll();
    const ballots = holdReadsOf('ballots');
    const first = voterIn(room);
    await expect.poll(() => ballots.reads.length).toBe(1);
    const limits = watchTimers((ms) => ms === TIME_LIMIT_MS);
    const late = Array.from({ length: 5 }, () => voterIn(room).catch(({ code }) => code));
    await expect.poll(() => limits().length).toBe(5);
    for (const fire of limits()) fire();

    expect(await Promise.all(late)).toEqual(Array(5).fill('unavailable'));
    expect(logged.filter(({ msg }) => msg.startsWith('overloaded'))).toMatchObject([{ event: 'join' }]);
    ballots.release();
    await first;
    expect(ballots.reads).toHaveLength(1);
  });

  it('those who ask for the same page share a read, and none is made for one who has left', async () => {
    const room = await createRoom(server.url);
    const board = await room.open({ kind: 'board' });
    await room.send('POST', `/polls/${board.id}/items`, { text: 'Why?' });
    const [first, leaver, ...crowd] = await votersIn(room, 8);
    const polls = holdReadsOf('polls');
    const pages = [first.send('list', { poll: board.id })];
    await expect.poll(() => polls.reads.length).toBe(1);
    pages.push(...crowd.map((voter) => voter.send('list', { poll: board.id })));
    // A socket's events arrive in order, so once this is answered its `list` is waiting.
    await Promise.all(crowd.map((voter) => voter.send('react', { emoji: '👍' })));
    leaver.socket.emit('list', { poll: board.id, limit: 3 }, () => {});
    leaver.socket.close();
    await expect.poll(() => metric('sockets')).toBe(7);

    polls.release();
    for (const page of await Promise.all(pages)) expect(page.items).toMatchObject([{ text: 'Why?' }]);
    expect(polls.reads).toHaveLength(2);
  });
});

it('many rooms are read a few at a time and together, as they fill and after a gap in the change stream', async () => {
  const rooms = await Promise.all(Array.from({ length: MAX_READING + 4 }, () => createRoom(server.url)));
  const joining = holdReadsOf('rooms');
  const voters = Promise.all(rooms.map((room) => voterIn(room)));
  await expect.poll(() => metric('waiting_reads')).toBe(4);
  joining.release();
  expect((await voters).map(({ snapshot }) => snapshot.room.code)).toEqual(rooms.map(({ code }) => code));
  expect(joining.reads.length).toBeLessThan(rooms.length / 4);

  vi.restoreAllMocks();
  await expect.poll(() => metric('live_rooms')).toBe(rooms.length);
  const reloading = holdReadsOf('rooms');
  vi.spyOn(ChangeStream.prototype, 'tryNext').mockRejectedValueOnce(new Error('The stream broke'));
  await expect.poll(() => metric('waiting_reads')).toBe(4);
  reloading.release();
  await expect.poll(() => reloading.reads.flat().length).toBe(rooms.length);
  expect(reloading.reads.length).toBeLessThan(rooms.length / 4);
});

it('a read that passes its time limit stops in the database too', async () => {
  const store = await connectStore(server.mongodbUri, console);
  onTestFinished(async () => {
    await store.ballots.deleteMany({ _id: /^slow:/ });
    await store.close();
  });
  await store.ballots.insertMany(Array.from({ length: 1000 }, (_, n) => ({ _id: `slow:${n}`, answer: 1, seq: 1 })));
  const sum = { $reduce: { input: { $range: ['$seq', 400_000] }, initialValue: 0, in: { $add: ['$$value', 1] } } };
  const running = () =>
    store.db.client
      .db('admin')
      .aggregate([{ $currentOp: {} }, { $match: { 'command.comment': store.db.databaseName } }])
      .toArray();

  const limits = watchTimers((ms) => ms > TIME_LIMIT_MS);
  const read = store.forCrowds().ballots.findOne({ $expr: { $eq: [sum, -1] } }, { comment: store.db.databaseName });
  const [giveUp] = limits();
  await expect.poll(running).toMatchObject([{ command: { maxTimeMS: TIME_LIMIT_MS } }]);
  giveUp();
  await expect(read).rejects.toThrow('did not answer in time');
  await expect.poll(running, { timeout: TIME_LIMIT_MS / 2 }).toEqual([]);
});
