import { createReadStream } from 'node:fs';
import { open, rename, rm, writeFile } from 'node:fs/promises';
import { pipeline as connect } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { createGunzip, createGzip } from 'node:zlib';
import { BSON, type Document } from 'mongodb';
import { tellsOfFullDisk } from '../../../model/full-disk.ts';
import { FullDiskError, StartError } from '../../runtime/start-error.ts';

// An archive is BSON records, one after another, in gzip, whose checksum and length cover them all.

const CHUNK_BYTES = 256 * 1024;
/** MongoDB's largest document, and room for its wrapping. */
const MAX_RECORD_BYTES = 17 * 1024 * 1024;

export type WriteRecords = (records: AsyncIterable<Document>) => Promise<void>;

/** Makes a new private file, which gets its content only once `fill` has written all of it. */
export async function createArchive<Result>(
  file: string,
  signal: AbortSignal,
  fill: (write: WriteRecords) => Promise<Result>,
): Promise<Result> {
  const fullDisk = new FullDiskError(file, 'Free some space there, or name a file on another disk.');
  await writeFile(file, '', { flag: 'wx', mode: 0o600 }).catch((error: NodeJS.ErrnoException) => {
    if (error.code === 'EEXIST') throw new StartError(`${file} exists, and is left as it is. Choose another name.`);
    throw tellsOfFullDisk(error) ? fullDisk : new StartError(`${file} cannot be written (${error.message}).`);
  });
  const draft = `${file}.${process.pid}.partial`;
  try {
    const result = await fill(async (records) => {
      const output = (await open(draft, 'wx', 0o600)).createWriteStream({ flush: true });
      await pipeline(encode(records), createGzip(), output, { signal });
    });
    await rename(draft, file);
    return result;
  } catch (error) {
    await Promise.all([draft, file].map((path) => rm(path, { force: true })));
    throw !(error instanceof StartError) && tellsOfFullDisk(error) ? fullDisk : error;
  }
}

async function* encode(records: AsyncIterable<Document>): AsyncGenerator<Buffer> {
  let parts: Uint8Array[] = [];
  let bytes = 0;
  for await (const record of records) {
    const part = BSON.serialize(record);
    parts.push(part);
    bytes += part.length;
    if (bytes < CHUNK_BYTES) continue;
    yield Buffer.concat(parts);
    [parts, bytes] = [[], 0];
  }
  yield Buffer.concat(parts);
}

/** Yields the records a chunk at a time, still encoded. Only its end proves that the file is whole. */
export async function* readArchive(file: string): AsyncGenerator<Buffer[]> {
  // An error of either stream surfaces in the loop.
  const chunks = connect(createReadStream(file), createGunzip({ chunkSize: CHUNK_BYTES }), () => {});
  let rest = Buffer.alloc(0);
  for await (const chunk of chunks) {
    rest = Buffer.concat([rest, chunk]);
    const records: Buffer[] = [];
    while (rest.length >= 4) {
      const size = rest.readUInt32LE();
      if (size < 5 || size > MAX_RECORD_BYTES) throw new Error('a record has an impossible size');
      if (size > rest.length) break;
      records.push(rest.subarray(0, size));
      rest = rest.subarray(size);
    }
    yield records;
  }
  if (rest.length > 0) throw new Error('the last record is cut short');
}
