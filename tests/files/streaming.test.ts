import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { get } from 'node:http';
import { text } from 'node:stream/consumers';
import { MongoClient } from 'mongodb';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { createRoom, optionIds } from '../support/api.ts';
import { useApp } from '../support/app.ts';
import { voterIn } from '../support/sockets.ts';

const BALLOTS = 8000;
const server = useApp();
const client = new MongoClient(server.mongodbUri);
afterAll(() => client.close());

let room: Awaited<ReturnType<typeof createRoom>>;
beforeAll(async () => {
  room = await createRoom(server.url);
  // Each row repeats the title, which makes the file far larger than a socket's buffers, compressed or not.
  const wall = await room.open({ kind: 'text', title: '👨‍👩‍👧‍👦'.repeat(120) });
  const ballots = Array.from({ length: BALLOTS }, (_, index) => ({
    _id: `${wall.id}:${index}`,
    answer: randomBytes(30).toString('hex'),
    seq: 1,
  }));
  await client.db().collection('ballots').insertMany(ballots);
});

/** A download that has begun, and that nobody reads yet. */
async function begin(query: string) {
  const headers = { authorization: `Bearer ${room.hostKey}` };
  const [response] = await once(get(`${room.url}/api/rooms/${room.code}/export?${query}`, { headers }), 'response');
  return response;
}

function idleCursors() {
  const ours = { type: 'idleCursor', ns: `${client.db().databaseName}.ballots` };
  return client
    .db('admin')
    .aggregate([{ $currentOp: { idleCursors: true, allUsers: true } }, { $match: ours }])
    .toArray();
}

it('leaves out a vote that arrives during the download, and lets it through', async () => {
  const poll = await room.open();
  const voter = await voterIn(room);
  const [tea, coffee] = optionIds(poll);
  await voter.vote(poll, [tea]);
  const download = await begin('content=all&format=json');
  await expect.poll(idleCursors).toHaveLength(1);
  expect(await voter.vote(poll, [coffee])).toMatchObject({ ok: true });

  const { results, ballots } = JSON.parse(await text(download));
  expect(ballots).toHaveLength(BALLOTS + 1);
  expect(ballots.at(-1).answer).toEqual(['Tea']);
  expect(results.find(({ answer }) => answer === 'Tea').value).toBe(1);
});

it.each(['csv', 'xlsx'])('frees the cursor when the reader of %s hangs up', async (format) => {
  const download = await begin(`content=ballots&format=${format}`);
  await expect.poll(idleCursors).toHaveLength(1);
  download.destroy();
  await expect.poll(idleCursors).toEqual([]);
});

it('breaks the connection, and says so in a CSV file, when the database fails midway', async () => {
  const download = await begin('content=ballots');
  await expect
    .poll(async () => {
      const cursors = (await idleCursors()).map(({ cursor }) => cursor.cursorId);
      return cursors.length > 0 && (await client.db().command({ killCursors: 'ballots', cursors })).cursorsKilled;
    })
    .toHaveLength(1);
  let tail = '';
  download.on('data', (chunk) => {
    tail = (tail + chunk).slice(-200);
  });
  await expect(once(download, 'end')).rejects.toThrow('aborted');
  expect(tail).toMatch(/\r\nERROR: this file is incomplete.*\r\n$/);
});
