import { once } from 'node:events';
import { createServer } from 'node:http';
import { expect, it, onTestFinished } from 'vitest';
import { describeError } from '../../server/runtime/safe-errors.ts';
import { exchange } from '../limits/wire.ts';
import { call, createRoom } from '../support/api.ts';
import { startApp } from '../support/app.ts';
import { useDirectDb } from '../support/database.ts';
import { ADMIN_KEY } from '../support/server-process.ts';
import { connect, hostIn, voterIn } from '../support/sockets.ts';
import { useDatabase } from '../support/use-database.ts';

const mongodbUri = useDatabase();
const db = useDirectDb(mongodbUri);

/** Everything that must stay out of the log holds this word, or is a key. */
const MARK = 'hush';

it('logs failures as JSON with no key, secret or answer, at the most verbose level', async () => {
  const lines = [];
  const logger = { level: 'trace', stream: { write: (line) => lines.push(line) } };
  const { url, close } = await startApp(mongodbUri, { logger, redisUrl: `redis://:${MARK}-password@127.0.0.1:0` });
  onTestFinished(close);
  const room = await createRoom(url);
  const [poll, board] = [await room.open({ kind: 'text' }), await room.open({ kind: 'board' })];
  const [first, second] = [
    await voterIn(room, `${MARK}-secret-of-the-first`),
    await voterIn(room, `${MARK}-secret-of-the-second`),
  ];
  await hostIn(room);

  const echo = createServer((request, response) => response.writeHead(404).end(`Cannot POST ${request.url}`));
  await once(echo.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void echo.close());
  const hook = { url: `http://127.0.0.1:${echo.address().port}/${MARK}?token=${MARK}`, room: room.code };
  const { body: webhook } = await call(`${url}/api/webhooks`, 'POST', ADMIN_KEY, hook);
  await room.open();
  await expect.poll(() => lines.join()).toMatch('HTTP 404');

  const signed = await createRoom(url, { identity: 'jwt', jwt: { secret: MARK.repeat(8) } });
  for (const auth of [{ jwt: `${MARK}.${MARK}.${MARK}` }, { invite: MARK }]) {
    await expect(connect(url, { room: signed.code, ...auth })).rejects.toMatchObject({ code: 'forbidden' });
  }

  // A duplicate key makes the database quote the value in its error.
  await db.collection('items').createIndex({ text: 1 }, { unique: true });
  const clouds = [await room.open({ kind: 'words' }), await room.open({ kind: 'words' })];
  expect(await first.vote(poll, `${MARK} answer`)).toMatchObject({ ok: true });
  expect(await first.vote(clouds[0], [`${MARK} answer`])).toMatchObject({ ok: true });
  expect(await second.vote(clouds[1], [`${MARK} answer`])).toMatchObject({ code: 'unavailable' });
  expect((await room.attempt('POST', `/polls/${board.id}/items?key=${MARK}`, { text: `${MARK} answer` })).status).toBe(
    503,
  );

  await expect(connect(url, { room: room.code, hostKey: `${MARK}-wrong-key` })).rejects.toBeDefined();
  await first.send(MARK, MARK);
  const head = (path) =>
    `POST ${path} HTTP/1.1\r\nhost: x\r\nconnection: close\r\nauthorization: Bearer ${ADMIN_KEY}\r\n`;
  for (const request of [
    `${head('/api/rooms')}content-type: application/json\r\ncontent-length: 5\r\n\r\n{${MARK}`,
    `${head(`/${MARK}?${MARK}`)}\r\n`,
    `${head(`/api/rooms/%${MARK}`)}\r\n`,
    `${head('/api/rooms')}${MARK} broken header\r\n\r\n`,
  ]) {
    expect(await exchange(url, request)).toMatch(/^HTTP\/1.1 40/);
  }

  const entries = () => lines.map((line) => JSON.parse(line));
  for (const msg of ['an event failed', 'a request failed']) {
    expect(entries()).toContainEqual(expect.objectContaining({ msg, err: expect.objectContaining({ code: 11000 }) }));
  }
  await expect.poll(() => lines.join()).toMatch('Redis is away');
  for (const secret of [MARK, ADMIN_KEY, room.hostKey, room.displayKey, webhook.secret]) {
    expect(lines.join('')).not.toContain(secret);
    // As a logged Buffer would show it.
    expect(lines.join('')).not.toContain([...Buffer.from(secret)].join());
  }
});

it.each([
  `mongodb://user:${MARK}@`,
  `mongodb://user:${MARK}@/db`,
  `mongodb://user:a/${MARK}@127.0.0.1:0`,
  `mongodb://user:a@${MARK}:x@127.0.0.1:0`,
])('keeps the password of a malformed %s out of the start-up error', async (uri) => {
  const error = await startApp(uri).catch((thrown) => thrown);
  expect(error.message).toMatch('MONGODB_URI');
  expect(error.message).not.toContain(MARK);
});

it('keeps where an error came from, and nothing that it quotes or carries', () => {
  const cause = Object.assign(new Error(`Failed to reach https://example.org/hooks/${MARK}?t=${MARK}`), {
    input: MARK,
  });
  const logged = describeError(new SyntaxError(`Unexpected token in "a\n    at ${MARK}"`, { cause }));
  expect(logged).toMatchObject({ type: 'SyntaxError', cause: { message: 'Failed to reach https://…' } });
  expect(logged.stack).toMatch('logs.test.ts');
  expect(JSON.stringify(logged)).not.toContain(MARK);
});
