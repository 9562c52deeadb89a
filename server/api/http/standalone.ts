import { STATUS_CODES } from 'node:http';
import type { Socket } from 'node:net';
import type { FastifyHttpOptions, FastifyInstance } from 'fastify';
import { SERVER_LIMITS } from '../limits/server-limits.ts';

// For a server that is all ours. A mounted Tallyroom leaves these matters to its app.

const FAULTS: Record<string, [status: number, message: string]> = {
  ERR_HTTP_REQUEST_TIMEOUT: [408, 'The request took too long to arrive.'],
  HPE_HEADER_OVERFLOW: [431, 'The headers are too large.'],
};

/** Answers what never became a request. Fastify's own handler would log its raw bytes, key included. */
function refuseConnection(error: { code: string }, socket: Socket): void {
  const [status, message] = FAULTS[error.code] ?? [400, 'This is not a valid HTTP request.'];
  const body = JSON.stringify({ code: 'invalid', message });
  const head = `HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\ncontent-type: application/json\r\ncontent-length: ${body.length}`;
  if (socket.writable) socket.write(`${head}\r\nconnection: close\r\n\r\n${body}`);
  socket.destroy();
}

/** By default Fastify waits for a slow client for ever. */
export const CONNECTION_OPTIONS = {
  http: { headersTimeout: SERVER_LIMITS.headersSeconds * 1000, connectionsCheckingInterval: 1000 },
  requestTimeout: SERVER_LIMITS.requestSeconds * 1000,
  connectionTimeout: SERVER_LIMITS.silenceSeconds * 1000,
  clientErrorHandler: refuseConnection,
} satisfies FastifyHttpOptions<never>;

/** The address without the public address's sub-path, so that it does not matter whether a proxy strips it. */
export function stripSubPath(url: string, publicUrl: string): string {
  const subPath = new URL(publicUrl).pathname;
  return subPath !== '/' && url.startsWith(`${subPath}/`) ? url.slice(subPath.length) : url;
}

/** The start page finds its assets relative to an address that ends in a slash. */
export function redirectBareSubPath(app: FastifyInstance, publicUrl: () => string): void {
  app.addHook('onRequest', async (request, reply) => {
    const subPath = new URL(publicUrl()).pathname;
    if (subPath !== '/' && request.originalUrl.split('?')[0] === subPath) return reply.redirect(`${subPath}/`);
  });
}
