import { type Arrival, isShutOut, shutOutRefusal } from '../../model/arrivals.ts';
import type { RoomDoc } from '../../model/documents.ts';
import { notFound, Refusal } from '../../model/refusal.ts';
import { deleteArrivals, findArrivals, insertArrivals } from '../storage/arrivals.ts';
import type { Store } from '../storage/store.ts';
import type { Voter } from './principal.ts';
import { voterId } from './secrets.ts';

/** Past this, a process forgets the arrivals that it knows. That costs only reading them again. */
const REMEMBERED = 200_000;

/** An open room's record of when each voter first came. It decides who is new to a locked room, and who is shut out. */
export class Arrivals {
  readonly #store: Store;
  readonly #code: string;
  /** Those known to be on record. */
  readonly #known = new Map<string, Arrival>();
  #lastWrite: Promise<unknown> | undefined;
  #erased = false;

  constructor(store: Store, code: string) {
    this.#store = store;
    this.#code = code;
  }

  /** Newcomers are on record by the time this resolves, so a shut-out finds whoever could have voted. */
  async check(room: RoomDoc, secrets: string[]): Promise<Array<Voter | Refusal>> {
    const voters = secrets.map((secret) => voterId(room.salt, secret));
    const arrivals = await this.#lookUp(voters);
    const newcomers = [...new Set(voters)].filter((voter) => !arrivals.has(voter));
    if (!room.locked && newcomers.length > 0) {
      const arrival = await this.#record(room, newcomers);
      for (const voter of newcomers) arrivals.set(voter, arrival);
    }
    if (this.#known.size > REMEMBERED) this.#known.clear();
    return voters.map((voter) => {
      const arrival = arrivals.get(voter);
      if (!arrival) return new Refusal('forbidden', 'The host has locked this room to newcomers.', 'locked');
      this.#known.set(voter, arrival);
      return isShutOut(room, arrival) ? shutOutRefusal() : { role: 'voter', room: room._id, voter, arrival };
    });
  }

  /** For a deleted room: a record may have landed behind the deletion's sweep. */
  async erase(): Promise<void> {
    this.#erased = true;
    if (!this.#lastWrite) return;
    await Promise.allSettled([this.#lastWrite]);
    await deleteArrivals(this.#store, this.#code);
  }

  async #lookUp(voters: string[]): Promise<Map<string, Arrival>> {
    const known = new Map<string, Arrival>();
    for (const voter of voters) {
      const arrival = this.#known.get(voter);
      if (arrival) known.set(voter, arrival);
    }
    const unknown = voters.filter((voter) => !known.has(voter));
    return new Map([...known, ...(await findArrivals(this.#store, unknown))]);
  }

  async #record(room: RoomDoc, newcomers: string[]): Promise<Arrival> {
    if (this.#erased) throw notFound('room');
    const arrival = { at: this.#store.clock.now(), shutOutsBefore: room.shutOuts?.length ?? 0 };
    this.#lastWrite = insertArrivals(this.#store, this.#code, arrival, newcomers);
    await this.#lastWrite;
    return arrival;
  }
}
