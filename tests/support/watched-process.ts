import type { SpawnOptions } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Child, describeExit, startChild } from '../../server/main/embedded/child.ts';

export interface WatchedProcess extends Child {
  /** All that it has written so far, to stdout and stderr. */
  output(): string;
  /** Waits until the output matches. Rejects, quoting the output, if the process ends first. */
  waitFor(pattern: RegExp): Promise<RegExpMatchArray>;
}

/** Starts a program that cannot outlive this process, and collects its output. */
export async function startWatched(command: string, args: string[], options: SpawnOptions = {}) {
  const child = await startChild(command, args, { stdio: ['ignore', 'pipe', 'pipe'], ...options });
  let output = '';
  for (const stream of [child.process.stdout, child.process.stderr]) {
    stream?.setEncoding('utf8').on('data', (text) => {
      output += text;
    });
  }

  async function waitFor(pattern: RegExp) {
    for (;;) {
      const exit = await Promise.race([child.exited, sleep(20)]);
      const match = output.match(pattern);
      if (match) return match;
      if (exit) throw new Error(`${command} ended (${describeExit(exit)}) before printing ${pattern}:\n${output}`);
    }
  }
  return { ...child, output: () => output, waitFor } satisfies WatchedProcess;
}
