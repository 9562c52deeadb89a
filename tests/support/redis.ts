import { tmpdir } from 'node:os';
import { locate, REDIS } from '../../scripts/setup/programs.js';
import { freePort, LOOPBACK } from '../../server/main/embedded/ports.ts';
import { startWatched } from './watched-process.ts';

export interface TestRedis {
  url: string;
  port: number;
  /** Changes with each restart. */
  readonly pid: number;
  stop(): Promise<void>;
  kill(): Promise<void>;
  /** Starts it again, empty, on the same port. One that still runs is killed first. */
  restart(): Promise<void>;
}

/** A real redis-server on a free loopback port, which stores nothing on disk. `settings` are more arguments for it. */
export async function startRedis(settings: string[] = []): Promise<TestRedis> {
  const port = await freePort();
  let redis = await launch(port, settings);
  return {
    url: `redis://${LOOPBACK}:${port}`,
    port,
    get pid() {
      return redis.pid;
    },
    stop: async () => void (await redis.stop()),
    kill: async () => void (await redis.kill()),
    async restart() {
      await redis.kill();
      redis = await launch(port, settings);
    },
  };
}

async function launch(port: number, settings: string[]) {
  const args = ['--bind', LOOPBACK, '--port', String(port), '--save', '', '--dbfilename', `tallyroom-${port}.rdb`];
  const command = locate(REDIS);
  if (!command) throw new Error(REDIS.advice);
  const redis = await startWatched(command, [...args, ...settings], { cwd: tmpdir() });
  await redis.waitFor(/Ready to accept connections/);
  return redis;
}
