import { spawnServer } from '../support/server-process.ts';

/** Runs the built command to its end. */
export async function tallyroom(env, ...args: string[]) {
  const command = await spawnServer(env, args);
  const { code } = await command.exited;
  return { code, output: command.output() };
}
