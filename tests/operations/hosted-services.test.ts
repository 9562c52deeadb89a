import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createServer } from 'node:tls';
import { MongoServerError } from 'mongodb';
import { joinRoom } from 'tallyroom-client';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { ROOT } from '../../scripts/setup/paths.js';
import { AbandonedTransactions } from '../../server/storage/abandoned-transactions.ts';
import { connectRedis } from '../../server/storage/redis/redis.ts';
import { Turns } from '../../server/storage/redis/turns.ts';
import { createRoom, optionIds } from '../support/api.ts';
import { startApp } from '../support/app.ts';
import { startRedis } from '../support/redis.ts';
import { useDatabase } from '../support/use-database.ts';

const mongodbUri = useDatabase();
const fakeLog = () => ({ info: vi.fn(), warn: vi.fn(), error: vi.fn() });

describe.each([
  {
    name: 'whose user has no channels',
    settings: ['--user', 'polls', 'on', '>secret', '~*', 'resetchannels', '+@all'],
    user: 'polls:secret@',
    cause: /NOPERM.*channel/,
  },
  {
    name: 'that lacks HELLO and LPOS, as Redis 5 does',
    settings: ['--rename-command', 'LPOS', '', '--rename-command', 'HELLO', ''],
    user: '',
    cause: /Unknown Redis command/i,
  },
])('a Redis $name', ({ settings, user, cause }) => {
  async function start() {
    const redis = await startRedis(settings);
    onTestFinished(redis.stop);
    return redis.url.replace('//', `//${user}`);
  }

  it('makes no writer wait for a turn that would never be passed on', async () => {
    const log = fakeLog();
    const redis = connectRedis(await start(), 'test', log);
    onTestFinished(redis.close);
    const queue = new Turns(redis);
    await expect.poll(() => log.error.mock.calls).toHaveLength(1);

    // With the clock stopped, a wait for anybody's patience would never end.
    vi.useFakeTimers({ toFake: ['setTimeout'] });
    onTestFinished(() => void vi.useRealTimers());
    expect(await Promise.all([1, 2, 3].map(() => queue.wait('poll')))).toHaveLength(3);
  });

  it('is logged once by each process, with the cause, while votes reach the screens of both', async () => {
    const redisUrl = await start();
    const logs: string[][] = [[], []];
    const [a, b] = await Promise.all(
      logs.map((lines) =>
        startApp(mongodbUri, { redisUrl, logger: { level: 'error', stream: { write: (line) => lines.push(line) } } }),
      ),
    );
    onTestFinished(() => Promise.all([a.close(), b.close()]));
    const room = await createRoom(a.url);
    const poll = await room.open();
    const voters = await Promise.all([a, b, a, b].map(({ url }) => joinRoom(url, room.code)));
    for (const voter of voters) onTestFinished(voter.close);

    await Promise.all(voters.map((voter) => voter.vote(poll, [optionIds(poll)[0]])));
    await expect.poll(() => voters.map((voter) => voter.getState().results[poll.id]?.voters)).toEqual([4, 4, 4, 4]);
    const refusal = { cause: expect.stringMatching(cause), msg: expect.stringMatching(/^Redis refuses a command/) };
    expect(logs.map((lines) => lines.map((line) => JSON.parse(line)))).toMatchObject([[refusal], [refusal]]);
  });
});

it("sends the server's name to a rediss:// address, on both connections", async () => {
  const names: string[] = [];
  const server = createServer({
    SNICallback(name, done) {
      names.push(name);
      done(new Error('No certificate'));
    },
  });
  await once(server.listen(0, 'localhost'), 'listening');
  onTestFinished(() => void server.close());
  const redis = connectRedis(`rediss://localhost:${server.address().port}`, 'test', fakeLog());
  onTestFinished(redis.close);
  const failures = [redis.commands, redis.subscriber].map((client) => once(client, 'error'));
  await Promise.all(failures);
  expect(names.slice(0, 2)).toEqual(['localhost', 'localhost']);
});

describe('a database that will not end abandoned transactions', () => {
  /** Looks five times, two seconds apart, at a stand-in whose `killSessions` fails. */
  async function warningsAfter(error: object) {
    vi.useFakeTimers({ toFake: ['performance'] });
    onTestFinished(() => void vi.useRealTimers());
    const idle = { type: 'idleSession', lsid: { id: 'a' }, transaction: { parameters: { txnNumber: 1 } } };
    const admin = {
      aggregate: () => ({ toArray: async () => [idle] }),
      command: () => Promise.reject(new MongoServerError(error)),
    };
    const log = fakeLog();
    const abandoned = new AbandonedTransactions(admin, log);
    for (let look = 0; look < 5; look++) {
      await abandoned.abort();
      vi.advanceTimersByTime(2000);
    }
    return log.warn.mock.calls.map(([, message]) => message);
  }

  it("is logged once, with what follows from it, on Atlas's free tiers", async () => {
    const warnings = await warningsAfter({
      code: 8000,
      codeName: 'AtlasError',
      message: 'killSessions is not allowed',
    });
    expect(warnings).toEqual([
      expect.stringMatching(/killSessions, so a crashed process can lock a poll for a minute/),
    ]);
  });

  it('is asked again after a failure that may pass', async () => {
    expect(await warningsAfter({ code: 91, codeName: 'ShutdownInProgress' })).toHaveLength(4);
  });
});

it("turns off, in Compose, the allocator with which MongoDB's image will not start on Linux 6.19", () => {
  const [service] = readFileSync(join(ROOT, 'docker-compose.yml'), 'utf8').match(/^ {2}mongodb:\n( {4}.*\n)+/m);
  expect(service).toMatch(/^ {4}environment:\n( {6}.*\n)* {6}GLIBC_TUNABLES: glibc.pthread.rseq=1$/m);
});
