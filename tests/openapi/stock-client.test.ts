// Follows docs/developer/protocol.md with nothing but socket.io-client and fetch.

import { io } from 'socket.io-client';
import { expect, it, onTestFinished } from 'vitest';
import { useApp } from '../support/app.ts';
import { useDatabase } from '../support/use-database.ts';

const server = useApp({ adminKey: 'the-admin-key' }, useDatabase());

async function post(path: string, key: string, body = {}) {
  const headers = { authorization: `Bearer ${key}`, 'content-type': 'application/json' };
  return (await fetch(`${server.url}/api${path}`, { method: 'POST', headers, body: JSON.stringify(body) })).json();
}

function connect(auth: object) {
  const socket = io(server.url, { auth, forceNew: true });
  onTestFinished(() => void socket.close());
  const last: Record<string, unknown> = {};
  socket.onAny((event, payload) => Object.assign(last, { [event]: payload }));
  socket.on('connect_error', ({ data }) => Object.assign(last, { refusal: data }));
  return {
    send: (event, payload) => socket.emitWithAck(event, payload),
    got: (event) => expect.poll(() => last[event]),
  };
}

it('a stock client joins, votes, retries, follows a board and returns', async () => {
  const { code, hostKey, displayKey } = await post('/rooms', 'the-admin-key', { title: 'Plain' });
  const host = (path: string, body?: object) => post(`/rooms/${code}/polls${path}`, hostKey, body);
  const auth = { room: code.toLowerCase(), voter: 'a-long-random-secret' };
  const voter = connect(auth);
  const display = connect({ room: code, displayKey });
  await voter.got('snapshot').toMatchObject({ room: { code }, polls: [], results: [], ballots: [] });
  await display.got('snapshot').toBeDefined();
  await connect({ room: code, hostKey: 'wrong' }).got('refusal').toMatchObject({ code: 'forbidden' });

  const { id: poll, options } = await host('', { kind: 'choice', title: 'Lunch?', options: ['Soup', 'Salad'] });
  const [soup, salad] = options.map(({ id }) => id);
  expect(await voter.send('load', { poll })).toMatchObject({ ok: false, code: 'not_found' });
  await host(`/${poll}/open`);
  await voter.got('poll').toMatchObject({ id: poll, status: 'open' });
  const ballot = { poll, answer: [salad], seq: 2 };
  expect(await voter.send('vote', { poll, answer: [soup], seq: 1 })).toMatchObject({ ok: true });
  expect(await voter.send('vote', ballot)).toEqual({ ok: true, ballot });
  expect(await voter.send('vote', { poll, answer: [soup], seq: 1 })).toMatchObject({ code: 'superseded', ballot });
  expect(await display.send('vote', ballot)).toMatchObject({ ok: false, code: 'forbidden' });
  await display.got('results').toMatchObject({ poll, voters: 1, counts: { [soup]: 0, [salad]: 1 } });
  await host(`/${poll}/close`);
  expect(await voter.send('vote', ballot)).toEqual({ ok: true, ballot });
  expect(await voter.send('vote', { poll, answer: null, seq: 3 })).toMatchObject({ code: 'poll_closed' });
  expect(await voter.send('load', { poll })).toMatchObject({ results: { voters: 1 }, ballots: [ballot] });

  const { id: board } = await host('', { kind: 'board', title: 'Ideas', results: 'after-close' });
  await host(`/${board}/open`);
  expect(await voter.send('watch', { poll: board, keys: ['cake'] })).toMatchObject({ items: [], unknown: ['cake'] });
  const { id: item } = await host(`/${board}/items`, { key: 'cake', text: 'Cake' });
  await voter.got('items').toMatchObject({ poll: board, items: [{ id: item, key: 'cake' }] });
  const upvote = { poll: board, item, answer: true, seq: 1 };
  expect(await voter.send('vote', upvote)).toEqual({ ok: true, ballot: upvote });
  expect(JSON.stringify(await voter.send('load', { poll: board }))).not.toContain('"votes"');
  await host(`/${board}/close`);
  await voter.got('items').toMatchObject({ items: [{ id: item, votes: 1 }] });

  await connect(auth)
    .got('snapshot')
    .toMatchObject({ ballots: expect.arrayContaining([ballot, upvote]) });
});
