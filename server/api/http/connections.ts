import { type ServerResponse, STATUS_CODES } from 'node:http';
import type { Socket } from 'node:net';
import type { FastifyHttpOptions } from 'fastify';
import { SERVER_LIMITS } from '../limits/server-limits.ts';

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

/** Silence while the server works, as on a large audit, is not the client's fault. A reply left unread still is. */
export function allowLongWork(response: ServerResponse): void {
  response.on('timeout', (socket: Socket) => {
    if (socket.writableLength > 0) socket.destroy();
  });
}

/** By default Fastify waits for a slow client for ever. */
export const CONNECTION_OPTIONS = {
  http: { headersTimeout: SERVER_LIMITS.headersSeconds * 1000, connectionsCheckingInterval: 1000 },
  requestTimeout: SERVER_LIMITS.requestSeconds * 1000,
  connectionTimeout: SERVER_LIMITS.silenceSeconds * 1000,
  clientErrorHandler: refuseConnection,
} satisfies FastifyHttpOptions<never>;
