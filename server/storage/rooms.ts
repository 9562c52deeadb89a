import type { RoomDoc } from '../../model/documents.ts';
import { notFound } from '../../model/refusal.ts';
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
