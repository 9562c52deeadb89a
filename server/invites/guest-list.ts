import type { Voter } from '../access/identify.ts';
import { voterId } from '../access/secrets.ts';
import { Refusal } from '../refusal.ts';
import type { RoomDoc } from '../storage/documents.ts';
import { under } from '../storage/row-ids.ts';
import type { Store } from '../storage/store.ts';
import { readInvites } from './blocks.ts';
import { revokedInvite } from './revoking.ts';
import { numberOf } from './tokens.ts';

/** Checks one room's invites, and knows which are revoked. */
export class GuestList {
  readonly #store: Store;
  readonly #revoked = new Set<string>();
  #version = 0;

  constructor(store: Store) {
    this.#store = store;
  }

  async check(room: RoomDoc, tokens: string[]): Promise<Array<Voter | Refusal>> {
    const numbers = tokens.map((token) => numberOf(token) ?? 1);
    const invites = await readInvites(this.#store, room._id, numbers);
    return tokens.map((token, index) => {
      const invite = invites[index];
      // Both are salted hashes, so the time that this takes says nothing of a token.
      if (invite?.voter !== voterId(room.salt, token)) {
        return new Refusal('forbidden', 'That is not an invite to this room.', 'invite_invalid');
      }
      return invite.revoked ? revokedInvite() : { role: 'voter', voter: invite.voter };
    });
  }

  isRevoked(voter: string): boolean {
    return this.#revoked.has(voter);
  }

  /** Learns of the revocations up to this state of the room. */
  async catchUp({ _id, identity, accessVersion }: RoomDoc): Promise<void> {
    if (identity !== 'invite' || accessVersion <= this.#version) return;
    const newer = await this.#store.revocations.find({ _id: under(_id), version: { $gt: this.#version } }).toArray();
    for (const { voter, version } of newer) {
      this.#revoked.add(voter);
      this.#version = Math.max(this.#version, version);
    }
    if (this.#version < accessVersion) throw new Error(`The revocations of room ${_id} are behind`);
  }
}
