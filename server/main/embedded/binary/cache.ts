import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { isAbsolute, join } from 'node:path';
import { z } from 'zod';
import { writePrivateFile } from '../private-file.ts';
import type { MongodBinary } from './source.ts';

const RECORD = 'mongod.json';
const recordSchema = z.object({
  command: z.string(),
  args: z.array(z.string()),
  emulated: z.boolean(),
  version: z.string(),
});

/** The binary that was fetched last, unless its record is damaged or its files are gone. */
export async function lastFetched(cacheDir: string): Promise<MongodBinary | undefined> {
  try {
    const binary = recordSchema.parse(JSON.parse(await readFile(join(cacheDir, RECORD), 'utf8')));
    return [binary.command, ...binary.args].filter(isAbsolute).every(existsSync) ? binary : undefined;
  } catch {
    return undefined;
  }
}

export function rememberFetched(cacheDir: string, binary: MongodBinary): Promise<void> {
  return writePrivateFile(join(cacheDir, RECORD), JSON.stringify(binary));
}
