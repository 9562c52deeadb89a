// What `npm run chaos` and `npm run soak` share.
import { appendFileSync, mkdirSync } from 'node:fs';
import { availableParallelism, cpus } from 'node:os';
import { join } from 'node:path';
import type { Cluster } from './cluster/cluster.ts';

export function wholeNumber(name: string, text: string, most: number): number {
  if (/^[1-9]\d*$/.test(text) && Number(text) <= most) return Number(text);
  throw new Error(`--${name} must be a whole number from 1 to ${most}.`);
}

export function describeMachine({ database }: Cluster): string {
  return `${database.label}, ${availableParallelism()} × ${cpus()[0]?.model}, Node ${process.version}`;
}

/** Takes what the processes have printed so far, and adds it to their logs if there is a folder for those. */
export function drainLogs({ nodes }: Cluster, folder: string | undefined): void {
  if (folder) mkdirSync(folder, { recursive: true });
  for (const node of nodes) {
    if (folder) appendFileSync(join(folder, `${node.name}.log`), node.output);
    node.output = '';
  }
}

/** Exits with 2 for bad options, and otherwise by whether the run passed. */
export async function runCommand<Options extends { help?: boolean }>(
  usage: string,
  readOptions: () => Options,
  run: (options: Options, interrupted: Promise<undefined>) => Promise<boolean>,
): Promise<void> {
  let options: Options;
  try {
    options = readOptions();
  } catch (error) {
    console.error(`${(error as Error).message}\n\n${usage}`);
    process.exit(2);
  }
  if (options.help) return console.log(usage);
  const interrupted = new Promise<undefined>((resolve) => {
    for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => resolve(undefined));
  });
  const passed = await run(options, interrupted);
  // Exits outright: a fault that was cut short may still be waiting for something.
  process.stdout.write('', () => process.exit(passed ? 0 : 1));
}
