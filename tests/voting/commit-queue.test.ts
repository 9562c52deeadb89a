import { afterEach, describe, expect, it, onTestFinished, vi } from 'vitest';
import { CommitQueue, LARGE_BATCH } from '../../server/rooms/commit-queue.ts';
import { castVote } from '../../server/rooms/votes/cast-vote.ts';
import { connectStore } from '../../server/storage/connect.ts';
import { transactOnce } from '../../server/storage/store.ts';
import { createRoom, optionIds } from '../support/api.ts';
import { useApp } from '../support/app.ts';
import { abandonTransactionOn } from '../support/database.ts';

const server = useApp();

afterEach(() => void vi.useRealTimers());

/** Votes cast together queue at once: the first poll's go alone, and all the others share the next transaction. */
async function openQueue(facts = {}) {
  const store = await connectStore(server.mongodbUri, console);
  onTestFinished(() => store.close());
  const transactions = [];
  const commits = new CommitQueue({ ...store, ...facts }, undefined, (votes) => transactions.push(votes));
  const cast = (room, poll, answer, fields = {}) =>
    castVote(
      { commits },
      { room: room.code, poll: poll.id, voter: 'ann', answer, seq: 1, receivedAt: Date.now(), ...fields },
    ).catch(({ code }) => ({ code }));
  return { cast, transactions };
}

describe('the votes of several polls', () => {
  it('share a transaction, in which each gets its own reply and each poll its own tally', async () => {
    const [here, there] = await Promise.all([createRoom(server.url), createRoom(server.url)]);
    const [first, choice, closed, foreign] = await Promise.all([here.open(), here.open(), here.open(), here.open()]);
    const [words, otherWords] = await Promise.all([here, there].map((room) => room.open({ kind: 'words' })));
    const board = await there.open({ kind: 'board' });
    const item = await there.send('POST', `/polls/${board.id}/items`, { text: 'Why?' });
    const { version } = await here.act(closed, 'close');
    const [tea, coffee] = optionIds(choice);
    const { cast, transactions } = await openQueue();

    const [, ...replies] = await Promise.all([
      cast(here, first, null),
      cast(here, choice, [tea]),
      cast(here, choice, [coffee], { voter: 'bob' }),
      cast(here, choice, ['no such option'], { voter: 'cy' }),
      cast(there, foreign, [optionIds(foreign)[0]]),
      cast(here, { id: 'deleted' }, [tea]),
      cast(here, closed, [optionIds(closed)[0]]),
      cast(here, words, ['sun', 'rain']),
      cast(there, otherWords, ['sun']),
      cast(there, board, true, { item: item.id }),
    ]);

    expect(transactions.sort()).toEqual([1, 9]);
    expect(replies).toMatchObject([
      { ok: true, ballot: { poll: choice.id, answer: [tea] } },
      { ok: true, ballot: { poll: choice.id, answer: [coffee] } },
      ...['invalid', 'not_found', 'not_found', 'poll_closed'].map((code) => ({ code })),
      { ok: true, ballot: { poll: words.id } },
      { ok: true, ballot: { poll: otherWords.id } },
      { ok: true, ballot: { poll: board.id, item: item.id } },
    ]);
    expect(await here.results(choice)).toMatchObject({ voters: 2, counts: { [tea]: 1, [coffee]: 1 } });
    expect(await here.results(foreign)).toMatchObject({ voters: 0 });
    expect(await here.results(closed)).toMatchObject({ voters: 0, version });
    expect(await here.results(words)).toMatchObject({ voters: 1, total: 2, items: [{ votes: 1 }, { votes: 1 }] });
    expect(await there.results(otherWords)).toMatchObject({ voters: 1, total: 1, items: [{ text: 'sun', votes: 1 }] });
    expect(await there.results(board)).toMatchObject({ voters: 1, items: [{ votes: 1 }] });
    const audits = [here.audit(choice), here.audit(words), there.audit(otherWords), there.audit(board)];
    expect((await Promise.all(audits)).map(({ differences }) => differences)).toEqual([[], [], [], []]);
  });

  it('are stored while one of the polls stays locked, and its own once it is free', async () => {
    const room = await createRoom(server.url);
    const polls = await Promise.all([room.open(), room.open(), room.open()]);
    const [, locked, free] = polls;
    const session = await abandonTransactionOn(server.mongodbUri, locked, 'another app');
    const { cast } = await openQueue();

    const [, inLocked, inFree] = polls.map((poll) => cast(room, poll, [optionIds(poll)[0]]));
    expect(await inFree).toMatchObject({ ok: true });
    expect(await room.results(locked)).toMatchObject({ voters: 0 });
    await session.abortTransaction();
    expect(await inLocked).toMatchObject({ ok: true });
    for (const poll of [locked, free]) expect(await room.audit(poll)).toMatchObject({ ok: true, ballots: 1 });
  });

  it('go alone when one of the polls is due to close', async () => {
    const room = await createRoom(server.url);
    const polls = await Promise.all([room.open(), room.open({ seconds: 3600 }), room.open()]);
    const { cast, transactions } = await openQueue({ clock: { now: () => Date.now() + 7_200_000 } });
    const replies = await Promise.all(polls.map((poll) => cast(room, poll, [optionIds(poll)[0]])));
    expect(replies).toMatchObject([{ ok: true }, { code: 'poll_closed' }, { ok: true }]);
    expect(transactions).toEqual([1, 1, 1]);
  });

  it('go alone in a sharded database', async () => {
    const room = await createRoom(server.url);
    const polls = await Promise.all([room.open(), room.open(), room.open()]);
    const { cast, transactions } = await openQueue({ sharded: true });
    await Promise.all(polls.map((poll) => cast(room, poll, [optionIds(poll)[0]])));
    expect(transactions).toEqual([1, 1, 1]);
  });
});

describe('a vote that wrongly seems to be the first of its voter', () => {
  const guess = { seemsFirst: true };

  it.each([
    ['repeats', {}, 0, 2, { ok: true, ballot: { seq: 2 } }, 0],
    ['changes', {}, 1, 3, { ok: true, ballot: { seq: 3 } }, 1],
    ['is older than', {}, 1, 1, { code: 'superseded' }, 0],
    ['may not change', { allowChange: false }, 1, 3, { code: 'already_voted' }, 0],
  ])('gets the right answer when it %s the stored ballot', async (_what, fields, option, seq, reply, counted) => {
    const room = await createRoom(server.url);
    const poll = await room.open(fields);
    const options = optionIds(poll);
    const { cast } = await openQueue();
    await cast(room, poll, [options[0]], { ...guess, seq: 2 });
    expect(await cast(room, poll, [options[option]], { ...guess, seq })).toMatchObject(reply);
    expect(await room.results(poll)).toMatchObject({ voters: 1, counts: { [options[counted]]: 1 } });
    expect(await room.audit(poll)).toMatchObject({ ok: true, ballots: 1 });
  });

  it('is still confirmed after the close, where nothing would be inserted', async () => {
    const room = await createRoom(server.url);
    const poll = await room.open();
    const { cast } = await openQueue();
    await cast(room, poll, [optionIds(poll)[0]], guess);
    await room.act(poll, 'close');
    expect(await cast(room, poll, [optionIds(poll)[0]], guess)).toMatchObject({ ok: true });
  });

  it('is counted once in a large batch of changes', async () => {
    const room = await createRoom(server.url);
    const poll = await room.open();
    const [tea, coffee] = optionIds(poll);
    const { cast } = await openQueue();
    const castAll = (answer, seq) =>
      Array.from({ length: LARGE_BATCH }, (_, index) =>
        cast(room, poll, [answer], { voter: `voter${index}`, seq, seemsFirst: index === 7 }),
      );
    await Promise.all(castAll(tea, 1));
    expect((await Promise.all(castAll(coffee, 2))).filter(({ ok }) => !ok)).toEqual([]);
    expect(await room.results(poll)).toMatchObject({
      voters: LARGE_BATCH,
      counts: { [tea]: 0, [coffee]: LARGE_BATCH },
    });
  });
});

describe('a single attempt', () => {
  const commitFails = async (work) => {
    await work();
    throw new Error('No reply');
  };
  const startsOver = (work) => work().then(work);

  it('rejects when its commit may have happened', async () => {
    await expect(transactOnce({ transact: commitFails }, async () => 'done')).rejects.toThrow('No reply');
  });

  it('gives nothing when its work fails, or its commit is known to have failed', async () => {
    expect(await transactOnce({ transact: commitFails }, () => Promise.reject(new Error('Broken')))).toBeUndefined();
    const work = vi.fn(async () => 'done');
    expect(await transactOnce({ transact: startsOver }, work)).toBeUndefined();
    expect(work).toHaveBeenCalledOnce();
  });
});

describe('sharing', () => {
  function heldTransactions() {
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
    const started = [];
    const start = (_tx, jobs) => new Promise((finish, fail) => started.push({ jobs, finish, fail }));
    // Work that gives no outcomes stands for a failed attempt, and an error for a commit that got no reply.
    const transact = (work) =>
      work().then((outcomes) => (outcomes instanceof Error ? Promise.reject(outcomes) : outcomes));
    const queue = new CommitQueue({ transact, clock: Date });
    const writer = { write: start, writeShared: start };
    let polls = 0;
    function commit(size) {
      const poll = `poll ${polls++}`;
      return Promise.all(Array.from({ length: size }, () => queue.add(writer, poll, 'job')));
    }
    const sizes = async () => {
      for (let turn = 0; turn < 3; turn++) await new Promise(setImmediate);
      return started.map(({ jobs }) => jobs.length);
    };
    return { queue, commit, writer, started, sizes };
  }

  it('leaves out a large batch, and keeps a transaction within 1,000 jobs', async () => {
    const { commit, started, sizes } = heldTransactions();
    for (const size of [1, ...Array(7).fill(150), LARGE_BATCH]) void commit(size);
    expect(await sizes()).toEqual([1, LARGE_BATCH]);
    started[0].finish([]);
    expect(await sizes()).toEqual([1, LARGE_BATCH, 900]);
    started[2].finish([]);
    expect(await sizes()).toEqual([1, LARGE_BATCH, 900, 150]);
  });

  it("lets a host's change pass a poll's backlog", async () => {
    const { queue, writer, started, sizes } = heldTransactions();
    for (let job = 0; job < 3000; job++) void queue.add(writer, 'poll', job);
    await sizes();
    const closed = queue.inTurn('poll', async () => started.length);
    started[0].finish([]);
    expect(await closed).toBe(1);
    expect(await sizes()).toEqual([1000, 1000]);
  });

  it("starts a host's change within five seconds, however many before it hang", async () => {
    const { queue, sizes } = heldTransactions();
    for (let hung = 0; hung < 3; hung++) void queue.inTurn('poll', () => new Promise(() => {}));
    const close = vi.fn(async () => 'closed');
    const closed = queue.inTurn('poll', close);
    await sizes();
    expect(close).not.toHaveBeenCalled();
    await vi.advanceTimersByTimeAsync(5000);
    expect(close).toHaveBeenCalledOnce();
    expect(await closed).toBe('closed');
    await vi.advanceTimersByTimeAsync(30_000);
    await queue.drain();
    expect(close).toHaveBeenCalledOnce();
  });

  it('does not wait long for a transaction that hangs', async () => {
    const { commit, sizes } = heldTransactions();
    for (const size of [1, 2]) void commit(size);
    expect(await sizes()).toEqual([1]);
    vi.advanceTimersByTime(200);
    expect(await sizes()).toEqual([1, 2]);
  });

  it('fails only the batch that fails alone too', async () => {
    const { commit, started, sizes } = heldTransactions();
    const outcomes = Promise.allSettled([1, 2, 3].map(commit));
    await sizes();
    started[0].finish(['one']);
    await sizes();
    started[1].finish(undefined);
    expect(await sizes()).toEqual([1, 5, 2, 3]);
    started[2].fail(new Error('Broken'));
    started[3].finish(['a', 'b', 'c']);
    expect(await outcomes).toMatchObject([{ value: ['one'] }, { status: 'rejected' }, { value: ['a', 'b', 'c'] }]);
  });

  it('runs nothing again that may have been committed, since a stored vote could then be refused', async () => {
    const { commit, started, sizes } = heldTransactions();
    const outcomes = Promise.allSettled([1, 2, 3].map(commit));
    await sizes();
    started[0].finish(['one']);
    await sizes();
    started[1].finish(new Error('No reply'));
    expect((await outcomes).map(({ status }) => status)).toEqual(['fulfilled', 'rejected', 'rejected']);
    expect(await sizes()).toEqual([1, 5]);
  });
});
