import { notFound } from '../refusal.ts';
import type { Scope } from './collections.ts';
import type { Counters, PollDoc } from './documents.ts';

/** Names a poll. Every lookup carries the room, so no key reaches into another. */
export interface PollRef {
  room: string;
  poll: string;
}

export async function readPoll({ polls, session }: Scope, ref: PollRef): Promise<PollDoc> {
  const poll = await polls.findOne({ _id: ref.poll }, { session });
  if (poll?.room !== ref.room) throw notFound('poll');
  return poll;
}

/** A room's polls, in running order. */
export async function readPolls({ polls, session }: Scope, room: string): Promise<PollDoc[]> {
  const docs = await polls.find({ room }, { session }).toArray();
  return docs.sort((a, b) => a.position - b.position);
}

async function update({ polls, session }: Scope, poll: PollDoc, fields: Partial<PollDoc>, by: Counters): Promise<void> {
  const { matchedCount } = await polls.updateOne(
    { _id: poll._id, version: poll.version },
    { $set: fields, $inc: { ...by, version: 1 } },
    { session },
  );
  if (matchedCount !== 1) throw new Error(`Poll ${poll._id} is no longer at version ${poll.version}`);
}

/** Changes a poll as the transaction read it, and raises its version. */
export async function setOnPoll(tx: Scope, poll: PollDoc, fields: Partial<PollDoc>): Promise<PollDoc> {
  await update(tx, poll, fields, {});
  return { ...poll, ...fields, version: poll.version + 1 };
}

/**
 * Adds to a poll's numbers, by path, and raises its version.
 * Whatever writes a ballot or an item calls this, and so conflicts with a close, an edit or another batch.
 */
export function addToPoll(tx: Scope, poll: PollDoc, by: Counters): Promise<void> {
  return update(tx, poll, {}, by);
}
