import { notFound, Refusal } from '../refusal.ts';
import type { StoredInvite } from '../storage/access-documents.ts';
import { readByIds, type Scope } from '../storage/collections.ts';
import { readRoom, setOnRoom } from '../storage/rooms.ts';
import { rowId } from '../storage/row-ids.ts';
import type { Store } from '../storage/store.ts';
import { placeOf, readInvites } from './blocks.ts';

/** A job for a poll's queue. `guest` is the voter who sent it, in a room with invites. */
export interface Revocable {
  room: string;
  guest?: string | undefined;
}

export function revokedInvite(): Refusal {
  return new Refusal('forbidden', 'The host has revoked this invite.', 'invite_revoked');
}

/** The ballots stay: taking one out would show the host how that person voted. */
export function revokeInvite(store: Store, code: string, number: number): Promise<StoredInvite> {
  return store.transact(async (tx) => {
    const { session } = tx;
    const { accessVersion, revokedCount } = await readRoom(tx, code);
    const [invite] = await readInvites(tx, code, [number]);
    if (!invite) throw notFound('invite');
    if (invite.revoked) return invite;
    const { _id, index } = placeOf(code, number);
    const version = accessVersion + 1;
    // Writing the room tells every process.
    await setOnRoom(tx, code, { accessVersion: version, revokedCount: revokedCount + 1 });
    await tx.invites.updateOne({ _id }, { $set: { [`invites.${index}.revoked`]: true } }, { session });
    await tx.revocations.insertOne({ _id: rowId(code, invite.voter), voter: invite.voter, version }, { session });
    return invite;
  });
}

/**
 * Runs a batch without the jobs of revoked invites, whose sockets may not have been closed yet.
 * It reads nothing for a room without invites.
 */
export async function exceptRevoked<Job extends Revocable, Outcome>(
  tx: Scope,
  batch: Job[],
  run: (jobs: Job[]) => Promise<Array<Outcome | Refusal>>,
): Promise<Array<Outcome | Refusal>> {
  const ids = batch.flatMap(({ room, guest }) => (guest ? [rowId(room, guest)] : []));
  const revoked = await readByIds(tx, tx.revocations, ids);
  if (revoked.size === 0) return run(batch);
  const allowed = ({ room, guest = '' }: Job): boolean => !revoked.has(rowId(room, guest));
  const outcomes = (await run(batch.filter(allowed))).values();
  return batch.map((job) => (allowed(job) ? (outcomes.next().value as Outcome | Refusal) : revokedInvite()));
}
