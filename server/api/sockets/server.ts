import { randomBytes } from 'node:crypto';
import { createServer, type IncomingMessage } from 'node:http';
import type { Duplex } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import type { FastifyInstance } from 'fastify';
import { Server } from 'socket.io';
import type { RoomServer } from '../../live/audience.ts';
import { StartError } from '../../runtime/start-error.ts';
import { SERVER_LIMITS } from '../limits/server-limits.ts';
import { hideUpgradesFromApp, listenForUpgrades } from './upgrades.ts';

const PATH = '/socket.io';
const GRACE_MS = 1000;
const CHECK_MS = 10;

/**
 * A client that polls must reach the same process each time. A proxy picks one by hashing a random route, and names
 * that route in a header. It becomes the start of the session's id, which the client sends with every later request.
 * So the proxy needs no cookie, and no client address, which a whole hall shares.
 */
function sessionId({ headers }: IncomingMessage): string {
  const route = String(headers['x-tallyroom-route']);
  const secret = randomBytes(15).toString('base64url');
  return /^[0-9a-f]{1,32}$/.test(route) ? `${route}.${secret}` : secret;
}

/** Closes every connection, in a way that lets its client reconnect. `disconnect()` would tell it not to. */
async function closeConnections(io: RoomServer, upgraded: Set<Duplex>): Promise<void> {
  // Closing the transport sends what is queued.
  for (const socket of io.sockets.sockets.values()) socket.conn.close();
  const giveUpAt = performance.now() + GRACE_MS;
  while (io.sockets.sockets.size > 0 && performance.now() < giveUpAt) await sleep(CHECK_MS);
  io.engine.close();
  // A phone that has gone to sleep never answers a close frame, and would hold the server open.
  for (const socket of upgraded) socket.end(() => socket.destroy());
  setTimeout(() => {
    for (const socket of upgraded) socket.destroy();
  }, GRACE_MS).unref();
}

/**
 * Serves Socket.IO under the app's prefix. `rewriteUrl` is that of a server that is all ours, which Fastify does not
 * apply to upgrades. Without it, the server belongs to another app.
 */
export function serveSocketIo(
  app: FastifyInstance,
  prefix: string,
  rewriteUrl?: (url: string) => string,
): { io: RoomServer; closeConnections(): Promise<void> } {
  const path = prefix + PATH;
  // Socket.IO takes over the listeners of the server that it is given, so it gets one that never listens.
  const io: RoomServer = new Server(createServer(), {
    serveClient: false,
    maxHttpBufferSize: SERVER_LIMITS.transportBytes,
    connectTimeout: SERVER_LIMITS.handshakeSeconds * 1000,
    cors: { origin: '*' },
  });
  io.engine.generateId = sessionId;
  app.addHook('onClose', async () => void io.close());

  app.route({
    method: ['GET', 'POST', 'OPTIONS'],
    url: `${PATH}/`,
    // A host app would log each poll, with the session's id.
    logLevel: 'silent',
    // In a hook, because Engine.IO reads the body itself.
    onRequest: (request, reply) => io.engine.handleRequest(request.raw, reply.hijack().raw),
    handler() {},
  });

  const upgraded = new Set<Duplex>();
  const upgrades = {
    isOurs: (url: string) => url.startsWith(`${path}/`) || !!rewriteUrl?.(url).startsWith(`${path}/`),
    take(request: IncomingMessage, socket: Duplex, head: Buffer) {
      upgraded.add(socket.once('close', () => upgraded.delete(socket)));
      io.engine.handleUpgrade(request, socket, head);
    },
  };
  listenForUpgrades(app.server, upgrades);
  if (!rewriteUrl) hideUpgradesFromApp(app.server, upgrades);

  app.addHook('onReady', async () => {
    if ((app as { io?: Partial<RoomServer> }).io?.path?.() !== path) return;
    throw new StartError(
      `The app's own Socket.IO is at ${path} too. Give Tallyroom a prefix, or the app another path.`,
    );
  });
  return { io, closeConnections: () => closeConnections(io, upgraded) };
}
