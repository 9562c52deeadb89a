// Makes the dump of the current format: npm run dump. Once a format is released, its dump must never be made again.
import { execFileSync } from 'node:child_process';
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../../scripts/setup/paths.js';
import { latestFormat } from '../../server/storage/format.ts';
import { call, createRoom } from '../support/api.ts';
import { freshDatabase, startMongodb } from '../support/mongodb.ts';
import { ADMIN_KEY, startServerProcess } from '../support/server-process.ts';
import { tallyroom } from './commands.ts';
import { PUBLIC_URL, stateOf } from './room-state.ts';
import { everyKind, invited, locked, signedIn } from './sample-rooms.ts';

const name = join(import.meta.dirname, 'dumps', `format-${latestFormat()}`);

/** On a room of its own, where nothing happens, and to a name that can never exist. So it is never called. */
async function withWebhook(url: string) {
  const room = await createRoom(url, { title: 'With a webhook' });
  const webhook = { url: 'https://webhooks.invalid/tallyroom', room: room.code, events: ['poll.closed'] };
  const { status, body } = await call(`${url}/api/webhooks`, 'POST', ADMIN_KEY, webhook);
  if (status !== 201) throw new Error(body.message);
  return { room, voters: [], webhooks: (await call(`${url}/api/webhooks?room=${room.code}`, 'GET', ADMIN_KEY)).body };
}

const mongodb = await startMongodb();
const database = freshDatabase(mongodb.uri);
const env = { MONGODB_URI: database.uri, PUBLIC_URL };
const server = await startServerProcess(env);
try {
  const rooms = [];
  for (const make of [everyKind, invited, signedIn, locked, withWebhook]) {
    const { room, ...rest } = await make(server.url);
    const { code, identity, hostKey, displayKey, jwtSecret } = room;
    const access = { code, identity, hostKey, displayKey, jwtSecret };
    rooms.push({ access, ...rest, state: await stateOf(room, rest.voters) });
  }
  rmSync(`${name}.backup`, { force: true });
  const { code, output } = await tallyroom(env, 'backup', `${name}.backup`);
  if (code !== 0) throw new Error(output);
  writeFileSync(`${name}.json`, JSON.stringify({ adminKey: ADMIN_KEY, rooms }));
  execFileSync(join(ROOT, 'node_modules', '.bin', 'biome'), ['format', '--write', `${name}.json`], { cwd: ROOT });
  console.log(output.trim());
} finally {
  await server.stop();
  await database.drop();
  await mongodb.stop();
}
