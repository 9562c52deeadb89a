import type { RoomDoc } from '../../model/documents.ts';
import type { Credential } from '../../model/index.ts';
import { orRefusal, type Refusal } from '../../model/refusal.ts';
import type { Store } from '../storage/store.ts';
import { Door } from './arrivals.ts';
import { identify, isStillMember, type Member, type Voter } from './identify.ts';
import { GuestList } from './invite-check.ts';
import { TokenCheck } from './token-check.ts';

/** Decides who may be in one room. A crowd is checked with as many reads as one voter. */
export class Gate {
  readonly door: Door;
  readonly guests: GuestList;
  readonly #tokens: TokenCheck;

  constructor(store: Store, code: string) {
    this.door = new Door(store, code);
    this.guests = new GuestList(store);
    this.#tokens = new TokenCheck(store);
  }

  /** One outcome for each credential, in order. */
  async check(room: RoomDoc, credentials: Credential[]): Promise<Array<Member | Refusal>> {
    const claims = credentials.map((credential) => orRefusal(() => identify(room, credential)));
    const shown = claims.filter((claim) => typeof claim === 'string');
    const checker = { open: this.door, invite: this.guests, jwt: this.#tokens }[room.identity];
    const voters = (shown.length > 0 ? await checker.check(room, shown) : []).values();
    return claims.map((claim) => (typeof claim === 'string' ? (voters.next().value as Voter | Refusal) : claim));
  }

  /** Whether someone who was let in may stay. */
  keeps(room: RoomDoc, member: Member): boolean {
    return isStillMember(room, member) && !(member.role === 'voter' && this.guests.hasEnded(room, member));
  }
}
