import { hostOf } from '../support/api.ts';
import { type ServerEnv, spawnServer, untilListening } from '../support/server-process.ts';

/** Runs `tallyroom --demo`, and reads the room's links from what it prints. */
export async function startDemoServer(env: ServerEnv) {
  const server = await untilListening(await spawnServer(env, ['--demo']));
  const [, displayKey, code, hostKey] = await server.waitFor(/\/display#(\S+)\n.*\n.*\/r\/(\w+)\/host#(\S+)\n/);
  return { server, room: hostOf(server.url, { code, hostKey, displayKey }) };
}
