import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, it, onTestFinished } from 'vitest';
import { readBackup } from '../../server/storage/backup/contents.ts';
import { call, hostOf } from '../support/api.ts';
import { startServerProcess } from '../support/server-process.ts';
import { createTempFolder } from '../support/temp-folder.ts';
import { tallyroom } from './commands.ts';
import { DUMP, expected } from './dumps/format-1.ts';

const folder = createTempFolder();
const env = { DATA_DIR: join(folder.path, 'data'), ADMIN_KEY: undefined };
afterAll(folder.remove);

it('makes no database in order to back it up', async () => {
  const outcome = await tallyroom(env, 'backup', join(folder.path, 'none'));
  expect(outcome).toEqual({ code: 1, output: expect.stringContaining('There is no database in') });
  expect(existsSync(env.DATA_DIR)).toBe(false);
});

it('starts the embedded database when no server does, and otherwise uses the running one', async () => {
  const restored = await tallyroom(env, 'restore', DUMP);
  expect(restored).toEqual({ code: 0, output: expect.stringMatching(/Starting MongoDB.*holds no admin key/s) });

  const server = await startServerProcess(env);
  onTestFinished(server.stop);
  const adminKey = readFileSync(join(env.DATA_DIR, 'admin-key'), 'utf8').trim();
  expect((await call(`${server.url}/api/rooms`, 'GET', adminKey)).body.rooms).toHaveLength(expected.rooms.length);
  const [{ access, state }] = expected.rooms;
  expect(await hostOf(server.url, access).results(state.polls[0].poll)).toMatchObject(state.polls[0].results);

  const file = join(folder.path, 'again.backup');
  expect(await tallyroom(env, 'backup', file)).toEqual({ code: 0, output: expect.stringMatching(/^Saved/) });
  const [copy, original] = [[], []];
  await readBackup(file, (rows) => copy.push(...rows));
  await readBackup(DUMP, (rows) => original.push(...rows));
  // In format 1 each upvote had a row of its own.
  const upvotes = copy.flatMap(({ document }) => Object.keys(document.upvotes ?? {}));
  expect(copy.length + upvotes.length).toBe(original.length);
}, 300_000);
