import type { RoomServer } from '../../live/audience.ts';
import type { Metrics } from '../../runtime/metrics.ts';
import { backlogOf, type Connection, cutOff } from './connection.ts';
import { SERVER_LIMITS } from './server-limits.ts';

export const SWEEP_MS = 2000;
/** About what a queued packet takes besides its text. */
const PACKET_BYTES = 100;

/**
 * Drops clients that do not read, for which Socket.IO would queue without bound. They come back to a fresh snapshot.
 * A sweep finds them, so that a broadcast pays nothing. Returns the function that stops it.
 */
export function dropNonReaders(io: RoomServer, metrics: Metrics): () => void {
  // A large backlog gets until the next sweep to start moving: it may be one large snapshot.
  const overdue = new WeakSet<object>();

  // Listing Engine.IO's own table of 10,000 would stall the event loop.
  const connections = new Set<Connection>();
  io.engine.on('connection', (connection: Connection) => connections.add(connection));

  function sweep(): void {
    for (const connection of connections) {
      if (connection.readyState === 'closed') connections.delete(connection);
      const backlog = backlogOf(connection);
      if (backlog.length === 0 || !connections.has(connection)) continue;
      if (overdue.has(backlog)) {
        cutOff(connection);
        metrics.dropped('not_reading');
      } else if (
        backlog.reduce((sum, { data = '' }) => sum + data.length + PACKET_BYTES, 0) > SERVER_LIMITS.unreadBytes
      ) {
        overdue.add(backlog);
      }
    }
  }

  const timer = setInterval(sweep, SWEEP_MS).unref();
  return () => clearInterval(timer);
}
