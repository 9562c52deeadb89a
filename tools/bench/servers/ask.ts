import { once } from 'node:events';
import { describeExit } from '../../../server/main/embedded/child.ts';
import type { WatchedProcess } from '../../../tests/support/watched-process.ts';

/** Has a child with an IPC channel answer one question at a time. Rejects with its error, or with its output if it ends. */
export async function ask<Answer>(child: WatchedProcess, question: string, argument?: unknown): Promise<Answer> {
  child.process.send({ question, argument }, () => {});
  const reply = await Promise.race([once(child.process, 'message'), child.exited]);
  if (!Array.isArray(reply))
    throw new Error(`A process ended (${describeExit(reply)}):\n${child.output().slice(-2000)}`);
  const [{ answer, error }] = reply;
  if (error !== undefined) throw new Error(error);
  return answer;
}
