import { readFile, statfs } from 'node:fs/promises';
import { join } from 'node:path';
import { tellsOfFullDisk } from '../../../model/full-disk.ts';
import { FullDiskError } from '../../runtime/start-error.ts';
import { mongodbFolder } from './access.ts';

const NEARLY_NOTHING = 1024 * 1024;
/** mongod makes its journal in files of 100 MiB, and removes one that did not fit. */
const JOURNAL_BYTES = 110 * 1024 * 1024;

/** A program that finds the disk full often cannot say so, since its log is on that disk. */
export function hasNoSpace(folder: string, needed = NEARLY_NOTHING): Promise<boolean> {
  return statfs(folder).then(
    // Some network disks report no size at all.
    ({ blocks, bavail, bsize }) => blocks > 0 && bavail * bsize < needed,
    () => false,
  );
}

export function fullDataDir(dataDir: string): FullDiskError {
  return new FullDiskError(dataDir, 'Free 500 MB or more, or move that folder to another disk and set DATA_DIR.');
}

/** For a failure of the embedded database: the full disk if that is the cause, or else the error as it is. */
export async function explainFailure(error: Error, dataDir: string): Promise<Error> {
  if (error instanceof FullDiskError) return error;
  const log = await readFile(join(mongodbFolder(dataDir), 'mongod.log'), 'utf8').catch(() => '');
  return tellsOfFullDisk(log) || (await hasNoSpace(dataDir, JOURNAL_BYTES)) ? fullDataDir(dataDir) : error;
}
