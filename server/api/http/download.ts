import { pipeline } from 'node:stream/promises';
import contentDisposition from 'content-disposition';
import type { FastifyReply } from 'fastify';
import type { ExportFormat } from '../../../model/index.ts';
import type { Table } from '../../files/sheets/table.ts';
import { FORMATS } from '../../files/sheets/write/formats.ts';
import { waitAtMost } from '../../runtime/batcher.ts';
import { beginReply, fillerMs, gzipWithFiller } from './slow-replies.ts';

/** A client that reads nothing for this long is let go, and with it its cursor. */
const IDLE_MS = 5 * 60_000;
const ACCEPTS_GZIP = /\bgzip\b(?!\s*;\s*q=0(\.0*)?\s*(,|$))/i;
const TITLE_LENGTH = 50;

/** A name that every file system takes, and that no command takes for an option. */
export function fileName(title: string, suffix: string): string {
  const words = title.normalize().match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  const start = [...words.join('-')].slice(0, TITLE_LENGTH).join('');
  return `${start || 'room'}-${suffix}`;
}

export function mediaTypes(formats: readonly ExportFormat[]): string[] {
  return formats.map((format) => FORMATS[format].type.replace(/;.*/, ''));
}

/** Streams tables as a file, no faster than the client reads. Resolves when it is sent, has failed or is abandoned. */
export async function sendTables(reply: FastifyReply, name: string, as: ExportFormat, tables: Table[]): Promise<void> {
  const { type, write, brokenOff } = FORMATS[as];
  const chunks = write(tables);
  const first = chunks.next();
  let broken = false;
  async function* body(): AsyncGenerator<Uint8Array | string> {
    try {
      yield (await first).value;
      yield* chunks;
    } catch (err) {
      broken = true;
      reply.log.error({ err }, 'an export failed');
      if (brokenOff) yield brokenOff;
    }
  }

  try {
    // Until something has to be sent, a failure can still be an ordinary reply.
    if (await waitAtMost(fillerMs(), first)) await first;
    const gzip = ACCEPTS_GZIP.test(reply.request.headers['accept-encoding'] ?? '');
    const file = `${name}.${as}`;
    reply.headers({
      'content-type': type,
      'content-disposition': contentDisposition(file, { fallback: file.replace(/[^\w.-]/g, '_') }),
      'access-control-expose-headers': 'content-disposition',
      ...(gzip && { 'content-encoding': 'gzip' }),
    });
    // `allowLongWork` tells a client that does not read from a server that has nothing to send yet.
    const raw = beginReply(reply).setTimeout(IDLE_MS);
    if (reply.request.method !== 'HEAD') {
      raw.flushHeaders();
      const sent = gzip
        ? pipeline(body(), gzipWithFiller(), raw, { end: false })
        : pipeline(body(), raw, { end: false });
      await sent.catch(() => {
        broken = true;
      });
    }
    // Without its last chunk, every HTTP client knows that the reply is incomplete.
    if (broken) raw.socket?.destroySoon();
    else raw.end();
  } finally {
    await chunks.return(undefined);
  }
}
