import { expect, it } from 'vitest';
import { historyWith } from '../../model/editing/history.ts';
import { jsonBytes, MESSAGE_SIZES } from '../../model/message-sizes.ts';
import { createRoom, optionIds } from '../support/api.ts';
import { useApp } from '../support/app.ts';
import { connect, displayIn, voterIn } from '../support/sockets.ts';
import { openWire } from './wire.ts';

const server = useApp();

/** Of as many bytes as a text of so many characters may take. */
const heavy = (characters, number) => `${number}${'語\u0301\u0301\u0301'.repeat(characters - 3)}`;
const numbers = (count) => [...Array(count).keys()];

async function fillBoard(author, board, count) {
  const submit = (number) => author.send('submit', { poll: board.id, key: `k${number}`, text: heavy(500, number) });
  return (await Promise.all(numbers(count).map(submit))).map(({ item }) => item);
}

/** About 180 kB each, so a snapshot holds one. */
function openLongPolls(room, count) {
  const options = numbers(100).map((number) => heavy(200, number));
  return Promise.all(numbers(count).map(() => room.open({ kind: 'choice', options })));
}

it('shortens results and pages of long items, and paging still finds every one', async () => {
  const room = await createRoom(server.url);
  const board = await room.open({ kind: 'board' });
  await fillBoard(await voterIn(room), board, 50);
  await fillBoard(await voterIn(room), board, 20);

  const [voter, display] = [await voterIn(room), await displayIn(room)];
  for (const [{ items, total }, limit] of [
    [voter.results(board), MESSAGE_SIZES.voterItemsBytes],
    [display.results(board), MESSAGE_SIZES.staffItemsBytes],
  ]) {
    expect(total).toBe(70);
    expect(jsonBytes(items)).toBeLessThanOrEqual(limit);
    expect(jsonBytes(items)).toBeGreaterThan(limit - 5000);
  }
  const first = await voter.send('list', { poll: board.id, limit: 100 });
  const second = await voter.send('list', { poll: board.id, limit: 100, after: first.next });
  expect(jsonBytes(first.items)).toBeLessThanOrEqual(MESSAGE_SIZES.pageBytes);
  expect([...first.items, ...second.items].map(({ order }) => order)).toEqual(numbers(70).map((number) => number + 1));
  expect(second.next).toBeNull();
});

it("follows a full snapshot with the other polls and the voter's own items, which crowd out no ballot", async () => {
  const room = await createRoom(server.url);
  const polls = await openLongPolls(room, 3);
  const boards = await Promise.all(numbers(3).map(() => room.open({ kind: 'board' })));
  await room.send('PATCH', '', { current: polls[2].id });
  const before = await voterIn(room);
  const written = (await Promise.all(boards.map((board) => fillBoard(before, board, 50)))).flat();
  await before.vote(boards[0], true, { item: written[0].id });
  await Promise.all(polls.map((poll) => before.vote(poll, [optionIds(poll)[0]])));

  for (const transport of ['websocket', 'polling']) {
    const back = await connect(room.url, { room: room.code, voter: before.secret }, { transports: [transport] });
    const { snapshot } = back;
    expect(jsonBytes(snapshot)).toBeLessThan(MESSAGE_SIZES.voterSnapshotBytes + MESSAGE_SIZES.ownBytes);
    expect(snapshot.polls.filter(({ kind }) => kind === 'choice').map(({ id }) => id)).toEqual([polls[2].id]);
    expect(snapshot.ballots).toHaveLength(4);
    expect(snapshot.more[polls[0].id]).toBeGreaterThan(1);
    expect(snapshot.more).not.toHaveProperty(polls[2].id);
    const held = () => ({
      polls: [...polls, ...boards].filter((poll) => back.poll(poll) && back.results(poll)).length,
      items: new Set([...snapshot.items, ...back.all('items')].flatMap(({ items }) => items.map(({ id }) => id))).size,
    });
    await expect.poll(held).toEqual({ polls: 6, items: 150 });
  }
});

it('follows a snapshot with the ballots that do not fit', async () => {
  const room = await createRoom(server.url);
  const polls = await Promise.all(numbers(9).map(() => room.open({ kind: 'text' })));
  const before = await voterIn(room);
  await Promise.all(polls.map((poll, number) => before.vote(poll, heavy(500, number))));
  const back = await voterIn(room, before.secret);
  expect(back.snapshot.ballots.length).toBeLessThan(9);
  await expect.poll(() => [...back.snapshot.ballots, ...back.all('ballot')]).toHaveLength(9);
});

it('lets no more voters into a room while its snapshots go unread, but lets in its display and other rooms', async () => {
  const [room, other] = [await createRoom(server.url), await createRoom(server.url)];
  await openLongPolls(room, 1);
  const display = await displayIn(room);
  const poll = `${room.url}/socket.io/?EIO=4&transport=polling`;
  const sessions = await Promise.all(
    numbers(120).map(async (number) => {
      const session = `${poll}&sid=${JSON.parse((await (await fetch(poll)).text()).slice(1)).sid}`;
      const body = `40${JSON.stringify({ room: room.code, voter: `one-who-never-polls-${number}` })}`;
      await fetch(session, { method: 'POST', body });
      return session;
    }),
  );
  await expect.poll(() => display.all('presence').at(-1)?.present).toBeGreaterThan(45);
  const late = await openWire(room.url);
  late.introduce(room);
  await voterIn(other);
  expect((await displayIn(room)).snapshot.present).toBeLessThan(100);
  expect(late.frames.join()).not.toContain('snapshot');

  // The packet that closes a session.
  await Promise.all(sessions.map((session) => fetch(session, { method: 'POST', body: '1' })));
  await late.frame('42["snapshot"');
});

it('refuses a correction to a poll whose history is full, and still lets it be reopened', () => {
  const correction = { at: 0, what: 'title', from: heavy(500, 1), to: heavy(500, 2) };
  const poll = { voters: 1, history: Array(40).fill(correction) };
  expect(() => historyWith(poll, [correction])).toThrow('no room for more corrections');
  expect(historyWith(poll, [{ at: 0, what: 'reopened' }])).toHaveLength(41);
});
