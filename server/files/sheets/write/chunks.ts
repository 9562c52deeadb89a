import { setImmediate as nextTurn } from 'node:timers/promises';

const CHUNK_LENGTH = 64 * 1024;

/** Joins small pieces of text into chunks, and lets votes through after each. */
export async function* inChunks(pieces: AsyncIterable<string>): AsyncGenerator<Uint8Array> {
  let chunk = '';
  for await (const piece of pieces) {
    chunk += piece;
    if (chunk.length < CHUNK_LENGTH) continue;
    yield Buffer.from(chunk);
    chunk = '';
    await nextTurn();
  }
  if (chunk !== '') yield Buffer.from(chunk);
}
