import { describe, expect, it } from 'vitest';
import { createRoom } from '../support/api.ts';
import { useApp } from '../support/app.ts';
import { displayIn, hostIn, voterIn, votersIn } from '../support/sockets.ts';

const server = useApp();
const texts = (items) => items.map((item) => item.text);
const followed = (screen, item) =>
  screen
    .all('items')
    .flatMap((update) => update.items)
    .findLast(({ id }) => id === item.id);

async function openBoard(fields: object = {}) {
  const room = await createRoom(server.url);
  const board = await room.open({ kind: 'board', ...fields });
  const [voter, other] = await votersIn(room, 2);
  return {
    room,
    board,
    voter,
    other,
    add: (text: string, key?: string) => room.send('POST', `/polls/${board.id}/items`, { text, key }),
    change: (item, changes: object) => room.send('PATCH', `/polls/${board.id}/items/${item.id}`, changes),
    ask: (who, text: string, key = text) => who.send('submit', { poll: board.id, key, text }),
    upvote: (who, item, answer: true | null = true, more = {}) => who.vote(board, answer, { item: item.id, ...more }),
  };
}

describe('items', () => {
  it('are added once for each key, and keys belong to their author', async () => {
    const { room, board, voter, other, ask } = await openBoard();
    const post = () => room.attempt('POST', `/polls/${board.id}/items`, { text: 'From the app', key: 'k' });
    const created = await post();
    expect(created).toMatchObject({ status: 201, body: { text: 'From the app', votes: 0 } });
    expect(await post()).toEqual({ status: 200, body: created.body });

    const retries = await Promise.all([1, 2, 3].map(() => ask(voter, 'Mine', 'k')));
    expect(new Set(retries.map((reply) => reply.item.id)).size).toBe(1);
    await other.send('submit', { poll: board.id, key: 'k', text: 'Theirs', name: 'Ada' });
    await room.act(board, 'close');
    expect(await ask(voter, 'Mine', 'k')).toMatchObject({ ok: true, item: { id: retries[0].item.id } });
    expect(await ask(voter, 'Too late')).toMatchObject({ code: 'poll_closed' });
    expect((await room.results(board)).items).toMatchObject([
      { text: 'From the app' },
      { text: 'Mine' },
      { text: 'Theirs', name: 'Ada' },
    ]);
  });

  it("are refused past a voter's limit, on a host-only board and on other kinds", async () => {
    const { room, voter, ask } = await openBoard();
    const replies = await Promise.all(Array.from({ length: 51 }, (_, n) => ask(voter, `Question ${n}`)));
    expect(replies.filter((reply) => !reply.ok)).toMatchObject([{ code: 'forbidden' }]);
    const [hostOnly, choice] = [await room.open({ kind: 'board', audienceItems: false }), await room.open()];
    expect(await voter.send('submit', { poll: hostOnly.id, key: 'k', text: 'Hi' })).toMatchObject({
      code: 'forbidden',
    });
    expect(await voter.send('submit', { poll: choice.id, key: 'k', text: 'Hi' })).toMatchObject({ code: 'invalid' });
  });

  it('keep a stable order: pinned, then by votes, then oldest, across pages', async () => {
    const { room, board, voter, add, change, upvote } = await openBoard();
    const items = [];
    for (const text of 'abcdef') items.push(await add(text));
    await upvote(voter, items[4]);
    await upvote(voter, items[2]);
    await change(items[3], { pinned: true });
    expect(await change(items[0], { answered: true })).toMatchObject({ answered: true });
    expect(texts((await room.results(board)).items).join('')).toBe('dceabf');

    for (const [sort, expected] of [
      ['votes', 'dceabf'],
      ['time', 'fedcba'],
    ]) {
      let [seen, after] = ['', undefined];
      do {
        const page = await voter.send('list', { poll: board.id, sort, limit: 1, after });
        [seen, after] = [seen + texts(page.items).join(''), page.next];
      } while (after);
      expect(seen).toBe(expected);
    }
  });
});

describe('upvotes', () => {
  it('count once for each voter and item, and voters counts people', async () => {
    const { room, board, voter, other, add, upvote } = await openBoard();
    const [a, b] = [await add('a'), await add('b')];
    await Promise.all([upvote(voter, a), upvote(voter, a), upvote(voter, b), upvote(other, b)]);
    expect(await room.results(board)).toMatchObject({
      voters: 2,
      items: [
        { text: 'b', votes: 2 },
        { text: 'a', votes: 1 },
      ],
    });
    await upvote(voter, b, null);
    await upvote(other, b, null);
    expect(await room.audit(board)).toMatchObject({ ok: true, voters: 1, ballots: 1, retracted: 2 });
    expect((await voterIn(room, other.secret)).snapshot.ballots).toEqual([
      { poll: board.id, item: b.id, answer: null, seq: 2 },
    ]);
  });

  it('need a known item and the answer true', async () => {
    const { board, voter, add, upvote } = await openBoard();
    expect(await upvote(voter, { id: 'unknown' })).toMatchObject({ code: 'not_found' });
    expect(await voter.vote(board, true)).toMatchObject({ code: 'invalid' });
    expect(await upvote(voter, await add('a'), false)).toMatchObject({ code: 'invalid' });
  });

  it('on a hidden item are refused, but the retry of one that counted is not', async () => {
    const { voter, other, add, change, upvote } = await openBoard();
    const item = await add('a');
    await upvote(voter, item, true, { seq: 1 });
    await change(item, { state: 'hidden' });
    expect(await upvote(voter, item, true, { seq: 1 })).toMatchObject({ ok: true });
    expect(await upvote(other, item)).toMatchObject({ code: 'not_found' });
  });

  it('stay secret with hidden results: items come by time, without votes', async () => {
    const { room, board, voter, other, add, upvote } = await openBoard({ results: 'host' });
    const [old] = [await add('old', 'old'), await add('new')];
    const watched = await other.send('watch', { poll: board.id, keys: ['old'] });
    await upvote(voter, old);
    await expect.poll(() => other.results(board).voters).toBe(1);
    expect(Object.keys(other.results(board)).sort()).toEqual(['items', 'poll', 'total', 'version', 'voters']);
    expect(texts(other.results(board).items)).toEqual(['new', 'old']);
    expect(await other.send('list', { poll: board.id, sort: 'votes' })).toMatchObject({ code: 'forbidden' });
    const page = await other.send('list', { poll: board.id });
    expect(JSON.stringify([other.heard, watched, page])).not.toContain('"votes"');

    await room.act(board, 'reveal');
    await expect.poll(() => followed(other, old)?.votes).toBe(1);
  });
});

describe('watching', () => {
  it('follows items outside the leading ones, and keys that do not exist yet', async () => {
    const { room, board, voter, other, add, change, upvote } = await openBoard();
    const items = await Promise.all(Array.from({ length: 60 }, (_, n) => add(`Story ${n}`, `story-${n}`)));
    await Promise.all(items.slice(0, 59).flatMap((item) => [upvote(voter, item), upvote(other, item)]));
    const watcher = await voterIn(room);
    expect(await watcher.send('watch', { poll: board.id, keys: ['story-59', 'later'] })).toMatchObject({
      ok: true,
      items: [{ key: 'story-59', votes: 0 }],
      unknown: ['later'],
    });

    await upvote(voter, items[59]);
    const later = await add('Later', 'later');
    await expect
      .poll(() => [followed(watcher, items[59])?.votes, followed(watcher, later)?.text])
      .toEqual([1, 'Later']);
    expect(await room.results(board)).toMatchObject({ total: 61, items: { length: 50 } });
    await change(later, { state: 'hidden' });
    await expect.poll(() => watcher.all('items').at(-1).gone).toEqual([later.id]);
  });
});

describe('moderation', () => {
  it('sends a pending or hidden item only to the host and its author', async () => {
    const { room, board, voter, other, ask, change } = await openBoard({ moderation: 'approve' });
    const host = await hostIn(room);
    const [{ item: good }, { item: bad }] = [await ask(voter, 'Good'), await ask(voter, 'Nasty')];
    expect(good.state).toBe('pending');
    await expect.poll(() => texts(host.results(board).moderation.queue)).toEqual(['Good', 'Nasty']);
    await change(bad, { state: 'hidden' });
    await change(good, { state: 'visible' });

    await expect.poll(() => [followed(voter, good)?.state, followed(voter, bad)?.state]).toEqual(['visible', 'hidden']);
    await expect.poll(() => texts(other.results(board).items)).toEqual(['Good']);
    expect(JSON.stringify([other.heard, (await displayIn(room)).heard])).not.toContain('Nasty');
    expect(texts((await voterIn(room, voter.secret)).snapshot.items[0].items).sort()).toEqual(['Good', 'Nasty']);
    expect(texts((await room.send('GET', `/polls/${board.id}/items?state=hidden`)).items)).toEqual(['Nasty']);
  });

  it('keeps a private board from everyone else, even an item that the host approves', async () => {
    const { room, board, voter, other, ask, change, upvote } = await openBoard({ moderation: 'private' });
    const display = await displayIn(room);
    const { item } = await ask(voter, 'Confidential');
    await change(item, { state: 'visible' });
    const { version, items } = await room.results(board);
    expect(texts(items)).toEqual(['Confidential']);

    for (const screen of [other, display]) {
      await expect.poll(() => screen.results(board).version).toBe(version);
      expect(await screen.send('list', { poll: board.id })).toMatchObject({ code: 'forbidden' });
      expect(JSON.stringify(screen.heard)).not.toContain('Confidential');
    }
    expect(await upvote(other, item)).toMatchObject({ code: 'not_found' });
  });
});
