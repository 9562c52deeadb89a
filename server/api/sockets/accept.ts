import { errorBody, Refusal } from '../../../model/refusal.ts';
import type { RoomServer, RoomSocket } from '../../live/audience.ts';
import type { PendingJoin } from '../../live/live-rooms.ts';
import type { Core } from '../../main/core.ts';
import { Allowances } from '../limits/allowances.ts';
import { dispatchEvents } from './dispatch.ts';
import { parseHandshake } from './handshake.ts';

function ignore(): void {}

async function admit(core: Core, { handshake, conn, request }: RoomSocket): Promise<PendingJoin> {
  const { code, credential } = parseHandshake(handshake.auth);
  if (core.draining) throw new Refusal('unavailable', 'This process is stopping. Connect again.');
  // A voter's own secret is no guess: any will do.
  const key = 'voter' in credential ? undefined : Object.values(credential)[0];
  const attempt = { request, connection: conn, isOpen: () => conn.readyState === 'open', code, key };
  return core.guesses.check(attempt, () => core.liveRooms.admit(code, credential));
}

function enter(core: Core, socket: RoomSocket, pending: PendingJoin, allowances: Allowances): void {
  const { room } = pending;
  if (!core.liveRooms.enter(socket, pending)) {
    socket.disconnect(true);
    return;
  }
  // Without this, the event name "error" would throw: it is special to every EventEmitter.
  socket.on('error', ignore);
  socket.on('disconnect', () => core.liveRooms.leave(socket, room));
  const votedIn = [...new Set(pending.admission.voterState.ballots.map(({ poll }) => poll))];
  dispatchEvents({ core, room, socket, member: pending.admission.member, votedIn }, allowances);
}

export function acceptSockets(io: RoomServer, core: Core): void {
  const joining = new WeakMap<RoomSocket, PendingJoin>();
  const allowances = new Allowances();

  io.use((socket, next) => {
    admit(core, socket).then(
      (pending) => {
        joining.set(socket, pending);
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
    enter(core, socket, joining.get(socket) as PendingJoin, allowances);
    joining.delete(socket);
  });
}
