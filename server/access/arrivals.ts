import { randomUUID } from 'node:crypto';
import type { RoomDoc } from '../../model/documents.ts';
import { Refusal } from '../../model/refusal.ts';
import { rowId, under } from '../../model/row-ids.ts';
import type { Store } from '../storage/store.ts';
import type { Voter } from './principal.ts';
import { voterId } from './secrets.ts';

/** Past this, a process forgets whom it has recorded. That costs only a second record. */
const REMEMBERED = 200_000;

/** An open room's record of who has been inside, which is all that a locked door lets through. */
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
        : { role: 'voter', voter },
    );
  }

  /** One insert for a whole batch of joins, and none for those who come back. Let them in only once it resolves. */
  async record(voters: string[]): Promise<void> {
    const newcomers = this.#unknown(voters);
    if (newcomers.length === 0) return;
    this.#lastWrite = this.#store.arrivals.insertOne({
      _id: rowId(this.#code, randomUUID()),
      voters: newcomers,
      indexed: false,
    });
    await this.#lastWrite;
    if (this.#inside.size > REMEMBERED) this.#inside.clear();
    for (const voter of newcomers) this.#inside.add(voter);
  }

  /** For a deleted room: a record may have landed behind the deletion's sweep. */
  async erase(): Promise<void> {
    if (!this.#lastWrite) return;
    await Promise.allSettled([this.#lastWrite]);
    await this.#store.arrivals.deleteMany({ _id: under(this.#code) });
  }

  #unknown(voters: string[]): string[] {
    return [...new Set(voters)].filter((voter) => !this.#inside.has(voter));
  }

  /** A voter's id is salted by room, so no other room's record can match. */
  async #lookUp(voters: string[]): Promise<void> {
    if (voters.length === 0) return;
    const { arrivals } = this.#store;
    // Each time, because a join that raced the lock may have been recorded since.
    await arrivals.updateMany({ indexed: false, _id: under(this.#code) }, { $set: { indexed: true } });
    const projection = { voters: { $setIntersection: ['$voters', voters] } };
    for await (const arrival of arrivals.find({ indexed: true, voters: { $in: voters } }, { projection })) {
      for (const voter of arrival.voters) this.#inside.add(voter);
    }
  }
}
