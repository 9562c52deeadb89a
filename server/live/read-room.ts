import type { PollState, RoomDoc } from '../../model/documents.ts';
import { loadPollState } from '../rooms/polls/poll-state.ts';
import { readByIds } from '../storage/collections.ts';
import type { Store } from '../storage/store.ts';
import type { Mirror } from './mirror.ts';

export interface RoomReading {
  room: RoomDoc;
  /** The polls of which the mirror has an older version, or none. */
  newer: PollState[];
  deleted: string[];
}

/** Reads what a mirror lacks. Undefined if the room does not exist. */
export async function readRoomNews(store: Store, code: string, mirror: Mirror): Promise<RoomReading | undefined> {
  // Taken first: a poll that the mirror hears of during the read is missing from it without being deleted.
  const known = { version: mirror.room?.version ?? 0, polls: mirror.polls.map((poll) => poll._id) };
  const stored = await store.snapshot(async ({ rooms, polls, session }) => {
    const room = await rooms.findOne({ _id: code }, { session });
    return room && { room, polls: await polls.find({ room: code }, { session, projection: { version: 1 } }).toArray() };
  });
  if (!stored) return undefined;
  if (stored.room.version < known.version) throw new Error(`The snapshot of room ${code} is behind`);

  const stale = stored.polls
    .filter(({ _id, version }) => version > (mirror.poll(_id)?.version ?? 0))
    .map(({ _id }) => _id);
  const docs = await readByIds(store, store.polls, stale);
  const states = await Promise.all([...docs.values()].map((poll) => loadPollState(store, poll)));
  const existing = new Set(stored.polls.map((poll) => poll._id));
  return {
    room: stored.room,
    newer: states.filter((state) => state !== undefined),
    deleted: known.polls.filter((id) => !existing.has(id)),
  };
}
