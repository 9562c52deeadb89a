import { randomBytes } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import type { RoomServer } from '../../live/audience.ts';

/**
 * A client that polls must reach the same process each time. A proxy picks one by hashing a random route, and names
 * that route in a header. It becomes the start of the session's id, which the client sends with every later request.
 * So the proxy needs no cookie, and no client address, which a whole hall shares.
 */
export function keepRoutes(io: RoomServer): void {
  io.engine.generateId = ({ headers }: IncomingMessage): string => {
    const route = String(headers['x-tallyroom-route']);
    const secret = randomBytes(15).toString('base64url');
    return /^[0-9a-f]{1,32}$/.test(route) ? `${route}.${secret}` : secret;
  };
}
