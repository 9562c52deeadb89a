import type { Filter } from 'mongodb';
import type { RoomDoc } from '../../model/documents.ts';
import type { Store } from '../storage/store.ts';

const PAGE = 100;

export const ROOM_CURSOR = /^\d{1,15}\.\w{1,20}$/;

function olderThan(cursor: string): Filter<RoomDoc> {
  const [time, code] = cursor.split('.');
  return { $or: [{ createdAt: { $lt: Number(time) } }, { createdAt: Number(time), _id: { $lt: code } }] };
}

export async function listRooms(store: Store, after?: string): Promise<{ rooms: RoomDoc[]; next: string | null }> {
  const sort = { createdAt: -1, _id: -1 } as const;
  const found = await store.rooms.find(after ? olderThan(after) : {}, { sort, limit: PAGE + 1 }).toArray();
  const last = found.length > PAGE ? found[PAGE - 1] : undefined;
  return { rooms: found.slice(0, PAGE), next: last ? `${last.createdAt}.${last._id}` : null };
}
