import type { TrashDoc } from '../../model/documents.ts';
import { under } from '../../model/row-ids.ts';
import type { Collections } from './collections.ts';

/**
 * Removes the rows of a deleted room or poll. There may be too many for a transaction,
 * so the deletion commits a note of them, and the note goes last: a crash only delays the job.
 */
export async function purge(store: Collections, { _id, room, polls }: TrashDoc): Promise<void> {
  // With the polls gone, nothing can add a row behind the sweep.
  await store.polls.deleteMany({ _id: { $in: polls } });
  const ofPolls = { $or: polls.map((poll) => ({ _id: under(poll) })) };
  if (polls.length > 0) {
    await Promise.all([store.ballots, store.items, store.participants].map((rows) => rows.deleteMany(ofPolls)));
  }
  if (room) {
    const ofRoom = [store.players, store.arrivals, store.invites, store.revocations];
    await Promise.all([
      ...ofRoom.map((rows) => rows.deleteMany({ _id: under(room) })),
      ...[store.webhooks, store.deliveries, store.replies].map((rows) => rows.deleteMany({ room })),
      store.jwtKeys.deleteOne({ _id: room }),
    ]);
  }
  await store.trash.deleteOne({ _id });
}

export async function purgeLeftovers(store: Collections): Promise<void> {
  for (const trash of await store.trash.find().toArray()) await purge(store, trash);
}
