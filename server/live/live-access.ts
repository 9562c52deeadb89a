import type { RoomDoc } from '../../model/documents.ts';
import { MemberCheck } from '../access/member-check.ts';
import type { Member } from '../access/principal.ts';
import { CatchUp } from '../runtime/catch-up.ts';
import type { RoomSocket } from './audience.ts';
import type { RoomContext } from './room-context.ts';

/** Longer than this, a timer would fire at once. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** Disconnects those who may no longer be in a room. Their next handshake tells them why. Hosts hear of changed invites. */
export class LiveAccess {
  readonly memberCheck: MemberCheck;
  readonly #context: RoomContext;
  readonly #revoking: CatchUp;

  constructor(context: RoomContext) {
    const { store, code, log } = context;
    this.#context = context;
    this.memberCheck = new MemberCheck(store, code);
    this.#revoking = new CatchUp({ name: 'following revoked invites', log, work: () => this.#followRevocations() });
  }

  roomChanged(room: RoomDoc, before: RoomDoc | undefined): void {
    const fields = ['hostKeyHash', 'displayKeyHash', 'accessVersion', 'inviteCount'] as const;
    if (!before || fields.every((field) => room[field] === before[field])) return;
    this.#evict();
    if (room.identity !== 'invite') return;
    this.#revoking.request();
    this.#context.audience.hosts.all.emit('invites', { version: room.version });
  }

  /** Ends a token's connection when the token expires. */
  limitStay(socket: RoomSocket, member: Member): void {
    if (member.role !== 'voter' || !member.token) return;
    const left = member.token.expiresAt - this.#context.store.clock.now();
    const timer = setTimeout(() => socket.disconnect(true), Math.min(left, LONGEST_TIMER_MS)).unref();
    socket.once('disconnect', () => clearTimeout(timer));
  }

  roomDeleted(): void {
    this.memberCheck.arrivals
      .erase()
      .catch((err) => this.#context.log.warn({ err }, "could not erase a deleted room's arrivals"));
  }

  stop(): void {
    this.#revoking.stop();
  }

  async #followRevocations(): Promise<void> {
    await this.memberCheck.invites.catchUp(this.#context.mirror.room as RoomDoc);
    this.#evict();
  }

  #evict(): void {
    const { mirror, audience } = this.#context;
    for (const [socket, member] of audience.members) {
      if (!this.memberCheck.mayStay(mirror.room as RoomDoc, member)) socket.disconnect(true);
    }
  }
}
