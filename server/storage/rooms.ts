import type { Filter } from 'mongodb';
import type { RoomDoc } from '../../model/documents.ts';
import { LIMITS } from '../../model/index.ts';
import { notFound } from '../../model/refusal.ts';
import type { JwtKeyDoc } from './access-documents.ts';
import type { Scope } from './collections.ts';

export async function readRoom({ rooms, session }: Scope, code: string): Promise<RoomDoc> {
  const room = await rooms.findOne({ _id: code }, { session });
  if (!room) throw notFound('room');
  return room;
}

/** Changes a room and raises its version. In a transaction, this conflicts with the room's deletion. */
export async function setOnRoom({ rooms, session }: Scope, code: string, fields: Partial<RoomDoc>): Promise<RoomDoc> {
  const room = await rooms.findOneAndUpdate(
    { _id: code },
    { $set: fields, $inc: { version: 1 } },
    { session, returnDocument: 'after' },
  );
  if (!room) throw notFound('room');
  return room;
}

export function readRoomsShuttingOut({ rooms }: Scope): Promise<RoomDoc[]> {
  return rooms.find({ shuttingOut: true }).toArray();
}

export const ROOM_CURSOR = /^\d{1,15}\.\w{1,20}$/;

function olderThan(cursor: string): Filter<RoomDoc> {
  const [time, code] = cursor.split('.');
  return { $or: [{ createdAt: { $lt: Number(time) } }, { createdAt: Number(time), _id: { $lt: code } }] };
}

export async function listRooms(store: Scope, after?: string): Promise<{ rooms: RoomDoc[]; next: string | null }> {
  const sort = { createdAt: -1, _id: -1 } as const;
  const found = await store.rooms.find(after ? olderThan(after) : {}, { sort, limit: LIMITS.pageSize + 1 }).toArray();
  const last = found.length > LIMITS.pageSize ? found[LIMITS.pageSize - 1] : undefined;
  return { rooms: found.slice(0, LIMITS.pageSize), next: last ? `${last.createdAt}.${last._id}` : null };
}

/** Fails with a duplicate key if the code is taken. */
export async function insertRoom(
  { rooms, jwtKeys, session }: Scope,
  room: RoomDoc,
  jwtKey?: Omit<JwtKeyDoc, '_id'> | null,
): Promise<void> {
  await rooms.insertOne(room, { session });
  if (jwtKey) await jwtKeys.insertOne({ ...jwtKey, _id: room._id }, { session });
}
