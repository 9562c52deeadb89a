import type { RoomServer, RoomSocket } from '../broadcast/audience.ts';
import type { Ticket } from '../broadcast/hub.ts';
import type { Core } from '../core.ts';
import { errorBody, Refusal } from '../refusal.ts';
import { dispatchEvents } from './dispatch.ts';
import { parseHandshake } from './handshake.ts';

async function admit(core: Core, auth: unknown): Promise<Ticket> {
  const { code, credential } = parseHandshake(auth);
  if (core.draining) throw new Refusal('unavailable', 'This process is stopping. Connect again.');
  return core.hub.admit(code, credential);
}

function seat(core: Core, socket: RoomSocket, ticket: Ticket): void {
  const { room } = ticket;
  if (!core.hub.seat(socket, ticket)) {
    socket.disconnect(true);
    return;
  }
  // Without this, the event name "error" would throw: it is special to every EventEmitter.
  socket.on('error', () => {});
  socket.on('disconnect', () => core.hub.unseat(socket, room));
  dispatchEvents({ core, room, socket, member: ticket.admission.member });
}

export function acceptSockets(io: RoomServer, core: Core): void {
  const tickets = new WeakMap<RoomSocket, Ticket>();

  io.use((socket, next) => {
    admit(core, socket.handshake.auth).then(
      (ticket) => {
        tickets.set(socket, ticket);
        next();
      },
      (err) => {
        if (!(err instanceof Refusal)) core.log.warn({ err }, 'a join failed');
        const data = errorBody(err);
        next(Object.assign(new Error(data.message), { data }));
      },
    );
  });

  io.on('connection', (socket) => {
    seat(core, socket, tickets.get(socket) as Ticket);
    tickets.delete(socket);
  });
}
