import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { MongoClient } from 'mongodb';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { findMongod } from '../../server/main/embedded/binary/find.ts';
import { runningDatabaseUri } from '../../server/main/embedded/database.ts';
import { isPortFree } from '../../server/main/embedded/ports.ts';
import { EXTRA_ROWS_PER_BATCH } from '../../server/rooms/formal/voting.ts';
import { mongodSearch } from '../support/mongodb.ts';
import { type ServerProcess, spawnServer, startServerProcess } from '../support/server-process.ts';
import { createTempFolder } from '../support/temp-folder.ts';
import { descendantsOf, mongodOf, occupyPort, stillAlive } from './processes.ts';

const folder = createTempFolder();
const dataDir = join(folder.path, 'my polls');
const env = { DATA_DIR: dataDir, ADMIN_KEY: undefined };
let emulated: boolean;
let server: ServerProcess;
let adminKey: string;
const codes: string[] = [];

function rooms(options = {}) {
  const headers = { authorization: `Bearer ${adminKey}`, 'content-type': 'application/json' };
  return fetch(`${server.url}/api/rooms`, { headers, ...options });
}

/** Finds every room made so far, with the first start's key, and adds one. */
async function expectToWork() {
  const listed = await (await rooms()).text();
  for (const code of codes) expect(listed).toContain(code);
  const response = await rooms({ method: 'POST', body: JSON.stringify({ title: 'Talk' }) });
  expect(response.status).toBe(201);
  codes.push((await response.json()).code);
}

async function connectAsOwner() {
  const owner = new MongoClient(await runningDatabaseUri(dataDir));
  onTestFinished(() => owner.close());
  return owner;
}

async function databasePort() {
  return Number(new URL(await runningDatabaseUri(dataDir)).port);
}

beforeAll(async () => {
  ({ emulated } = await findMongod(mongodSearch()));
}, 600_000);

afterAll(async () => {
  await server?.stop();
  await folder.remove();
});

// One story on one data folder, in order, because each start of mongod is slow.
describe('a server with the embedded database', () => {
  it('leaves no process behind when Ctrl-C interrupts its very first start', async () => {
    const starting = await spawnServer(env);
    await expect.poll(() => mongodOf(starting.pid)).toBeDefined();
    const children = descendantsOf(starting.pid);
    starting.process.kill('SIGINT');
    expect(await starting.exited).toEqual({ code: 0, signal: null });
    expect(stillAlive(children)).toEqual([]);
    expect(starting.output()).not.toMatch(/ready|Error/);
  });

  it('starts, and keeps its generated key out of the log', async () => {
    server = await startServerProcess(env);
    const keyFile = join(dataDir, 'admin-key');
    adminKey = readFileSync(keyFile, 'utf8').trim();
    expect(server.output()).toContain(keyFile);
    expect(server.output()).not.toContain(adminKey);
    expect(server.output().includes('emulated')).toBe(emulated);
    for (const secret of [keyFile, join(dataDir, 'mongodb')]) expect(statSync(secret).mode & 0o077).toBe(0);
    await expectToWork();
  });

  it('keeps a snapshot for an hour, for long audits, exports and backups, as Compose does', async () => {
    const owner = await connectAsOwner();
    const parameters = await owner.db('admin').command({ getParameter: 1, minSnapshotHistoryWindowInSeconds: 1 });
    expect(parameters.minSnapshotHistoryWindowInSeconds).toBe(3600);
    expect(readFileSync('docker-compose.yml', 'utf8')).toContain('minSnapshotHistoryWindowInSeconds=3600');
  });

  // With a low `memory_page_max`, each row past a full page made MongoDB try in vain to store that page, until the vote timed out.
  it("takes a batch of heavy formal votes beside another poll's only ballot without stalling", async () => {
    const owner = await connectAsOwner();
    const ballots = owner.db('tallyroom').collection('formalBallots');
    const row = (poll: string, index: number) => ({ _id: `${poll}:${String(index).padStart(64, '0')}`, answer: 3 });
    const triesInVain = async () =>
      (await owner.db('admin').command({ serverStatus: 1 })).wiredTiger.cache[
        'eviction gave up due to no progress being made'
      ];
    await ballots.insertOne(row('later-poll', 0));
    const before = await triesInVain();
    const rows = Array.from({ length: EXTRA_ROWS_PER_BATCH }, (_, index) => row('heavy-poll', index));
    await owner.withSession((session) => session.withTransaction(() => ballots.insertMany(rows, { session })));
    expect((await triesInVain()) - before).toBe(0);
    await ballots.deleteMany();
  });

  it('opens its database on loopback only, to those who can read the data folder', async () => {
    const owner = await connectAsOwner();
    const stranger = new MongoClient(`mongodb://127.0.0.1:${await databasePort()}`);
    onTestFinished(() => stranger.close());
    const { parsed } = await owner.db('admin').command({ getCmdLineOpts: 1 });
    expect(parsed.net.bindIp).toBe('127.0.0.1');
    expect(parsed.setParameter.enableTestCommands).toBeUndefined();
    await expect(stranger.db('tallyroom').collection('rooms').findOne()).rejects.toThrow(/requires authentication/);
  });

  it('tells a second server that the data folder is in use, and carries on', async () => {
    const mongod = mongodOf(server.pid);
    const second = await spawnServer({ ...env, DATA_DIR: `${dataDir}/../my polls/` });
    expect((await second.exited).code).toBe(1);
    expect(second.output()).toMatch(/^The data folder .*my polls is in use .* set DATA_DIR .*\n$/);
    expect(mongodOf(server.pid)).toEqual(mongod);
    await expectToWork();
  });

  it('starts mongod again after it is killed', async () => {
    process.kill(mongodOf(server.pid).pid, 'SIGKILL');
    await server.waitFor(/MongoDB is back/);
    await expect.poll(async () => (await fetch(`${server.url}/readyz`)).status).toBe(200);
    await expectToWork();
  });

  it("takes mongod along when killed, and starts again though another program has mongod's port", async () => {
    const children = descendantsOf(server.pid);
    const port = await databasePort();
    await server.kill();
    await expect.poll(() => stillAlive(children)).toEqual([]);
    expect(await runningDatabaseUri(dataDir)).toBeUndefined();

    await expect.poll(() => isPortFree(port)).toBe(true);
    onTestFinished((await occupyPort(port)).release);
    server = await startServerProcess(env);
    expect(await databasePort()).not.toBe(port);
    await expectToWork();
  });

  it('replaces a mongod that outlived both the server and its guard', async () => {
    const abandoned = mongodOf(server.pid);
    onTestFinished(() => {
      for (const { pid } of stillAlive([abandoned])) process.kill(pid, 'SIGKILL');
    });
    process.kill(descendantsOf(server.pid).find(({ pid }) => pid !== abandoned.pid).pid, 'SIGKILL');
    await server.kill();
    expect(stillAlive([abandoned])).toHaveLength(1);

    server = await startServerProcess(env);
    expect(stillAlive([abandoned])).toEqual([]);
    await expectToWork();
  });

  it('stops mongod cleanly on SIGTERM', async () => {
    const children = descendantsOf(server.pid);
    expect(await server.stop()).toEqual({ code: 0, signal: null });
    expect(stillAlive(children)).toEqual([]);
    // Only a clean shutdown empties this file.
    expect(readFileSync(join(dataDir, 'mongodb', 'db', 'mongod.lock'), 'utf8')).toBe('');
  });
});
