import { errorBody, Refusal } from '../../../model/refusal.ts';
import type { RoomServer, RoomSocket } from '../../live/group.ts';
import type { Ticket } from '../../live/live-rooms.ts';
import type { Core } from '../../main/core.ts';
import { Allowances } from '../limits/allowances.ts';
import { dispatchEvents } from './dispatch.ts';
import { parseHandshake } from './handshake.ts';

function ignore(): void {}

async function admit(core: Core, { handshake, conn, request }: RoomSocket): Promise<Ticket> {
  const { code, credential } = parseHandshake(handshake.auth);
  if (core.draining) throw new Refusal('unavailable', 'This process is stopping. Connect again.');
  // A voter's own secret is no guess: any will do.
  const key = 'voter' in credential ? undefined : Object.values(credential)[0];
  const attempt = { request, connection: conn, isOpen: () => conn.readyState === 'open', code, key };
  return core.guesses.check(attempt, () => core.hub.admit(code, credential));
}

function seat(core: Core, socket: RoomSocket, ticket: Ticket, allowances: Allowances): void {
  const { room } = ticket;
  if (!core.hub.seat(socket, ticket)) {
    socket.disconnect(true);
    return;
  }
  // Without this, the event name "error" would throw: it is special to every EventEmitter.
  socket.on('error', ignore);
  socket.on('disconnect', () => core.hub.unseat(socket, room));
  dispatchEvents({ core, room, socket, member: ticket.admission.member }, allowances);
}

export function acceptSockets(io: RoomServer, core: Core): void {
  const tickets = new WeakMap<RoomSocket, Ticket>();
  const allowances = new Allowances();

  io.use((socket, next) => {
    admit(core, socket).then(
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
    seat(core, socket, tickets.get(socket) as Ticket, allowances);
    tickets.delete(socket);
  });
}
