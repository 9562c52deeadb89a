import { type ServerEnv, serverEnv, untilListening } from '../../../tests/support/server-process.ts';
import { startWatched } from '../../../tests/support/watched-process.ts';
import { ask } from './ask.ts';

const PROBE = new URL('probe.js', import.meta.url).href;

export interface Usage {
  cpuMs: number;
  rss: number;
  /** The highest `rss` since the process started. */
  peakRss: number;
  /** Bytes of JavaScript objects and their buffers. */
  heap: number;
}

/** A server in a process of its own. Ask it one thing at a time. */
export interface ProbedProcess {
  url: string;
  port: number;
  usage(): Promise<Usage>;
  /** The usage after a full garbage collection. */
  collect(): Promise<Usage>;
  timers(): Promise<number>;
  startProfile(): Promise<void>;
  saveProfile(path: string): Promise<void>;
  stop(): Promise<unknown>;
}

export async function startProbed(nodeArgs: string[], env: ServerEnv): Promise<ProbedProcess> {
  const args = ['--expose-gc', '--import', PROBE, ...nodeArgs];
  const stdio = ['ignore', 'pipe', 'pipe', 'ipc'] as const;
  const server = await untilListening(
    await startWatched(process.execPath, args, { env: serverEnv(env), stdio: [...stdio] }),
  );

  return {
    url: server.url,
    port: server.port,
    usage: () => ask(server, 'usage'),
    collect: () => ask(server, 'collect'),
    timers: () => ask(server, 'timers'),
    startProfile: () => ask(server, 'startProfile'),
    saveProfile: (path) => ask(server, 'saveProfile', path),
    stop: server.stop,
  };
}
