import { once } from 'node:events';
import { describeExit } from '../../../server/main/embedded/child.ts';
import { type ServerEnv, serverEnv, untilListening } from '../../../tests/support/server-process.ts';
import { startWatched } from '../../../tests/support/watched-process.ts';

const PROBE = new URL('probe.js', import.meta.url).href;

export interface Usage {
  cpuMs: number;
  rss: number;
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

  async function ask<Answer>(question: string, argument?: string): Promise<Answer> {
    server.process.send({ question, argument }, () => {});
    const reply = await Promise.race([once(server.process, 'message'), server.exited]);
    if (Array.isArray(reply)) return reply[0].answer;
    throw new Error(`The server ended (${describeExit(reply)}):\n${server.output().slice(-2000)}`);
  }

  return {
    url: server.url,
    port: server.port,
    usage: () => ask('usage'),
    collect: () => ask('collect'),
    timers: () => ask('timers'),
    startProfile: () => ask('startProfile'),
    saveProfile: (path) => ask('saveProfile', path),
    stop: server.stop,
  };
}
