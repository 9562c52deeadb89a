import { text } from 'node:stream/consumers';
import which from 'which';
import { describeExit, startChild } from '../child.ts';
import { lacksRuntime, MissingRuntimeError } from '../windows-runtime.ts';

interface RunOptions {
  env: NodeJS.ProcessEnv;
  cwd?: string;
  signal?: AbortSignal;
}

/** The path of the first of these programs that is on PATH. */
export function findProgram(names: string[], env: NodeJS.ProcessEnv): string {
  for (const name of names) {
    const path = which.sync(name, { path: env.PATH, nothrow: true });
    if (path) return path;
  }
  throw new Error(`no ${names.join(' or ')} on PATH`);
}

/** Runs a program to its end and returns its output. A failure quotes its last words. */
export async function runProgram(command: string, args: string[], { env, cwd, signal }: RunOptions): Promise<string> {
  signal?.throwIfAborted();
  const child = await startChild(command, args, { env, cwd, stdio: ['ignore', 'pipe', 'pipe'] });
  signal?.addEventListener('abort', child.stop);
  const { stdout, stderr } = child.process;
  const [exit, output, errors] = await Promise.all([child.exited, stdout && text(stdout), stderr && text(stderr)]);
  signal?.removeEventListener('abort', child.stop);
  if (exit.code === 0) return output ?? '';
  if (lacksRuntime(exit)) throw new MissingRuntimeError();
  const lastWords = (errors || output || '').trim().split('\n').slice(-3).join(' ').replace(/\s+/g, ' ');
  throw new Error(`${command} failed (${describeExit(exit)}): ${lastWords}`);
}
