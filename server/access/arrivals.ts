import type { RoomDoc } from '../../model/documents.ts';
import { Refusal } from '../../model/refusal.ts';
import { deleteArrivals, findArrivals, insertArrivals } from '../storage/access.ts';
import type { Store } from '../storage/store.ts';
import type { Voter } from './principal.ts';
import { voterId } from './secrets.ts';

/** Past this, a process forgets whom it has recorded. That costs only a second record. */
const REMEMBERED = 200_000;

/** An open room's record of the voters who have been in it. Once it is locked, it lets in only those. */
export class Arrivals {
  readonly #store: Store;
  readonly #code: string;
  /** Those known to be on record. */
  readonly #inside = new Set<string>();
  #lastWrite: Promise<unknown> | undefined;

  constructor(store: Store, code: string) {
    this.#store = store;
    this.#code = code;
  }

  async check(room: RoomDoc, secrets: string[]): Promise<Array<Voter | Refusal>> {
    const voters = secrets.map((secret) => voterId(room.salt, secret));
    if (room.locked) await this.#lookUp(this.#unknown(voters));
    return voters.map((voter) =>
      room.locked && !this.#inside.has(voter)
        ? new Refusal('forbidden', 'The host has locked this room to newcomers.', 'locked')
        : { role: 'voter', room: room._id, voter },
    );
  }

  /** One insert for a whole batch of joins, and none for those who come back. Let them in only once it resolves. */
  async record(voters: string[]): Promise<void> {
    const newcomers = this.#unknown(voters);
    if (newcomers.length === 0) return;
    this.#lastWrite = insertArrivals(this.#store, this.#code, newcomers);
    await this.#lastWrite;
    if (this.#inside.size > REMEMBERED) this.#inside.clear();
    for (const voter of newcomers) this.#inside.add(voter);
  }

  /** For a deleted room: a record may have landed behind the deletion's sweep. */
  async erase(): Promise<void> {
    if (!this.#lastWrite) return;
    await Promise.allSettled([this.#lastWrite]);
    await deleteArrivals(this.#store, this.#code);
  }

  #unknown(voters: string[]): string[] {
    return [...new Set(voters)].filter((voter) => !this.#inside.has(voter));
  }

  async #lookUp(voters: string[]): Promise<void> {
    if (voters.length === 0) return;
    for (const voter of await findArrivals(this.#store, this.#code, voters)) this.#inside.add(voter);
  }
}
