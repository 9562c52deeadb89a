import type { Socket } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import type { RoomServer } from '../../live/audience.ts';

const GRACE_MS = 1000;
const CHECK_MS = 10;

/** Tracks the connections, and returns the function that lets them all go. */
export function trackConnections(io: RoomServer): () => Promise<void> {
  const upgraded = new Set<Socket>();
  io.engine.use((request: { socket: Socket; headers: { upgrade?: string } }, _response: unknown, next: () => void) => {
    const { socket } = request;
    if (request.headers.upgrade) upgraded.add(socket.once('close', () => upgraded.delete(socket)));
    next();
  });

  return async () => {
    // Closing the transport sends what is queued, and leaves clients free to reconnect. `disconnect()` would tell them not to.
    for (const socket of io.sockets.sockets.values()) socket.conn.close();
    const giveUpAt = performance.now() + GRACE_MS;
    while (io.sockets.sockets.size > 0 && performance.now() < giveUpAt) await sleep(CHECK_MS);
    io.engine.close();
    // A phone that has gone to sleep never answers a close frame, and would hold the server open.
    for (const socket of upgraded) socket.destroySoon();
    setTimeout(() => {
      for (const socket of upgraded) socket.destroy();
    }, GRACE_MS).unref();
  };
}
