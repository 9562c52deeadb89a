import type { OutgoingHttpHeaders, ServerResponse } from 'node:http';
import type { Socket } from 'node:net';
import type { Transform } from 'node:stream';
import { constants, createGzip } from 'node:zlib';
import type { FastifyReply } from 'fastify';
import { waitAtMost } from '../../runtime/batcher.ts';
import { withSafeErrors } from '../../runtime/safe-errors.ts';
import { SERVER_LIMITS } from '../limits/server-limits.ts';

// Proxies and HTTP clients give up on a reply that is silent for a minute or five. So while the server works, it
// sends bytes that mean nothing.

/** A gzip block that holds no data. */
const EMPTY_BLOCK = Buffer.from([0, 0, 0, 0xff, 0xff]);

export const fillerMs = (): number => SERVER_LIMITS.fillerSeconds * 1000;

/** Silence while the server works, as on a large audit, is not the client's fault. A reply left unread still is. */
export function allowLongWork(response: ServerResponse): void {
  response.on('timeout', (socket: Socket) => {
    if (socket.writableLength > 0) socket.destroy();
  });
}

/** Sends status 200 and the headers. A failure can then only break the connection. */
export function beginReply(reply: FastifyReply): ServerResponse {
  // Or nginx would hold the filler back until its buffer is full.
  reply.header('x-accel-buffering', 'no');
  return reply.hijack().raw.writeHead(200, reply.getHeaders() as OutgoingHttpHeaders);
}

/** Gives the result of `work` if that comes soon. Otherwise it sends the reply itself: spaces, and then the JSON. */
export async function replyWhenDone(reply: FastifyReply, work: Promise<unknown>): Promise<unknown> {
  if (await waitAtMost(fillerMs(), work)) return work;
  const raw = beginReply(reply.header('content-type', 'application/json; charset=utf-8'));
  try {
    do raw.write(' ');
    while (!(await waitAtMost(fillerMs(), work)));
    raw.end(JSON.stringify(await work));
  } catch (err) {
    withSafeErrors(reply.log).error({ err, route: reply.request.routeOptions.url }, 'a request failed');
    raw.destroy();
  }
  return undefined;
}

/** A file has no place for filler, but its gzip encoding has. This compresses nothing, so it costs next to nothing. */
export function gzipWithFiller(): Transform {
  // Each write is flushed, so between writes the output ends where a block may begin.
  const gzip = createGzip({ level: 0, flush: constants.Z_SYNC_FLUSH, chunkSize: 128 * 1024 });
  gzip.flush(constants.Z_SYNC_FLUSH);
  const timer = setInterval(() => {
    if (gzip.writableLength === 0 && gzip.readableLength === 0 && !gzip.writableEnded) gzip.push(EMPTY_BLOCK);
  }, fillerMs());
  return gzip.on('close', () => clearInterval(timer));
}
