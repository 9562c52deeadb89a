import type { Socket } from 'socket.io';
import type { ErrorBody } from '../../../model/index.ts';

/** The Engine.IO connection under a socket. It exists before the handshake, and without one. */
export type Connection = Socket['conn'];

/** Engine.IO keeps these to itself. The tests of flooding and of unread messages fail if they move. */
interface Internals {
  writeBuffer: Array<{ data?: string }>;
  transport: { socket?: { pause(): void; terminate(): void } };
}

const CLOSE_GRACE_MS = 500;

/** The packets that wait behind the write in flight. Each new write starts a new list. */
export function backlogOf(connection: Connection): Internals['writeBuffer'] {
  return (connection as unknown as Internals).writeBuffer;
}

/** Stops reading, and closes whether or not the client cooperates. A client takes it for a network fault, and reconnects. */
export function cutOff(connection: Connection): void {
  const { socket } = (connection as unknown as Internals).transport;
  socket?.pause();
  connection.close();
  setTimeout(() => {
    connection.close(true);
    socket?.terminate();
  }, CLOSE_GRACE_MS).unref();
}

// What follows writes Socket.IO packets, for refusals that are made before Socket.IO decodes anything.

export function refuseHandshake(connection: Connection, error: ErrorBody): void {
  connection.write(`4${JSON.stringify({ message: error.message, data: error })}`);
}

/** Answers an event from its first bytes: by its acknowledgement if it asks for one, else with `refused`. */
export function refuseEvent(connection: Connection, packet: string, error: ErrorBody): void {
  const [, ack, event = ''] = /^(?:2|5\d+-)(\d{1,15})?\[(?:"(\w{1,64})")?/.exec(packet.slice(0, 128)) ?? [];
  connection.write(
    ack
      ? `3${ack}${JSON.stringify([{ ok: false, ...error }])}`
      : `2${JSON.stringify(['refused', { event, ...error }])}`,
  );
}
