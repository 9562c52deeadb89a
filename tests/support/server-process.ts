import { ensureBuilt } from '../../scripts/setup/build-state.js';
import { CLI } from '../../scripts/setup/paths.js';
import { SETTING_NAMES } from '../../server/main/cli/settings.ts';
import { startWatched, type WatchedProcess } from './watched-process.ts';

export const ADMIN_KEY = 'admin-key-for-tests';

export type ServerEnv = Record<string, string | undefined>;

export interface ServerProcess extends WatchedProcess {
  url: string;
  port: number;
}

/** This process's environment with test defaults in place of its own settings. `undefined` unsets a default. */
export function serverEnv(env: ServerEnv): ServerEnv {
  const own = SETTING_NAMES.filter((name) => name !== 'MONGODB_CACHE_DIR' && name !== 'MONGODB_DOWNLOAD_URL');
  const cleared = Object.fromEntries(own.map((name) => [name, undefined]));
  return { ...process.env, ...cleared, HOST: '127.0.0.1', PORT: '0', ADMIN_KEY, ...env };
}

/** Runs the built command, building it first if the sources changed, and does not wait for it to listen. */
export async function spawnServer(env: ServerEnv, args: string[] = []): Promise<WatchedProcess> {
  await ensureBuilt();
  return startWatched(process.execPath, [CLI, ...args], { env: serverEnv(env) });
}

export async function untilListening(server: WatchedProcess): Promise<ServerProcess> {
  const [, port] = await server.waitFor(/Listening on +\S+:(\d+)\n/);
  return { ...server, url: `http://127.0.0.1:${port}`, port: Number(port) };
}

/** Runs the built server on a free loopback port. To restart one in place, pass its `port` as PORT. */
export async function startServerProcess(env: ServerEnv): Promise<ServerProcess> {
  return untilListening(await spawnServer(env));
}
