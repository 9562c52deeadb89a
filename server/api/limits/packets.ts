import type { ErrorBody } from '../../../model/index.ts';
import { jsonShapeFault } from '../../../model/input/json-shape.ts';
import type { RoomServer } from '../../live/audience.ts';
import type { Metrics } from '../../runtime/metrics.ts';
import { TokenBucket } from '../../runtime/token-bucket.ts';
import { type Connection, cutOff, refuseEvent, refuseHandshake } from './connection.ts';
import { SERVER_LIMITS } from './server-limits.ts';

const { messageBytes, handshakeBytes, jsonValues, floodBurst, floodPerSecond } = SERVER_LIMITS;

// The first character of a Socket.IO packet.
const CONNECT = '0';
const WITH_ATTACHMENTS = /^[56]/;

const FULL: ErrorBody = { code: 'unavailable', message: 'This server holds all the sockets it may. Try again.' };
const REPEATED: ErrorBody = { code: 'invalid', message: 'A connection takes one handshake. Open a new one.' };
const FLOOD: ErrorBody = { code: 'rate_limited', message: 'Far too many messages. The connection is being closed.' };
const BINARY: ErrorBody = { code: 'invalid', message: 'Binary attachments are not accepted. Send JSON.' };

interface ConnectionState {
  traffic: TokenBucket;
  stage: 'new' | 'overLimit' | 'handshaken';
}

function sizeFault(packet: string, limit: number): ErrorBody | undefined {
  // No UTF-16 unit takes more than three bytes, so most packets need no measuring.
  const fits = packet.length * 3 <= limit || Buffer.byteLength(packet) <= limit;
  const message = fits
    ? jsonShapeFault(packet, jsonValues)
    : `This message is too large: the limit is ${limit / 1024} KiB.`;
  return message === undefined ? undefined : { code: 'invalid', message };
}

/** Counts connections, and screens each packet before Socket.IO spends anything on decoding it. */
export function guardConnections(io: RoomServer, maxSockets: number, metrics: Metrics): void {
  const states = new WeakMap<Connection, ConnectionState>();

  function passes(connection: Connection, data: string | Buffer = ''): boolean {
    const state = states.get(connection) as ConnectionState;
    if (!state.traffic.take(1 + data.length / 1024)) {
      refuseEvent(connection, '', FLOOD);
      cutOff(connection);
      metrics.dropped('flooding');
      return false;
    }
    // An attachment, of an event that has had its refusal.
    if (typeof data !== 'string') return false;
    if (data[0] === CONNECT) return passesHandshake(connection, state, data);
    const fault = WITH_ATTACHMENTS.test(data) ? BINARY : sizeFault(data, messageBytes);
    if (fault) refuseEvent(connection, data, fault);
    return !fault;
  }

  function passesHandshake(connection: Connection, state: ConnectionState, packet: string): boolean {
    const fault = { new: sizeFault(packet, handshakeBytes), overLimit: FULL, handshaken: REPEATED }[state.stage];
    state.stage = 'handshaken';
    if (!fault) return true;
    refuseHandshake(connection, fault);
    cutOff(connection);
    metrics.dropped(fault === FULL ? 'full' : 'handshake');
    return false;
  }

  // One function for all connections: a closure each would add to every idle socket.
  function screen(this: Connection, packet: { type: string; data?: string | Buffer }): void {
    // Engine.IO announces a packet before it acts on it.
    if (!passes(this, packet.data)) packet.type = 'noop';
  }

  io.engine.on('connection', (connection: Connection) => {
    const stage = io.engine.clientsCount > maxSockets ? 'overLimit' : 'new';
    states.set(connection, { traffic: new TokenBucket(floodBurst, floodPerSecond), stage });
    connection.on('packet', screen);
  });

  // A tenth more may connect, only to be told why they cannot stay: a browser hides the reason for a failed upgrade.
  io.engine.opts.allowRequest = (_request, decide) => {
    const allowed = io.engine.clientsCount < maxSockets + Math.ceil(maxSockets / 10);
    if (!allowed) metrics.dropped('full');
    decide(allowed ? null : FULL.message, allowed);
  };
}
