import { rowId } from '../../model/row-ids.ts';
import type { StoredInvite } from './access-documents.ts';
import { readByIds, type Scope } from './collections.ts';

export const BLOCK = 100;

/** Where the invite with this number, counted from 1, is stored. */
export function placeOf(room: string, number: number): { _id: string; index: number } {
  const block = Math.floor((number - 1) / BLOCK);
  return { _id: rowId(room, String(block).padStart(4, '0')), index: (number - 1) % BLOCK };
}

/** The invites with these numbers, in one round trip. */
export async function readInvites(
  scope: Scope,
  room: string,
  numbers: number[],
): Promise<Array<StoredInvite | undefined>> {
  const places = numbers.map((number) => placeOf(room, number));
  const ids = places.map(({ _id }) => _id);
  const blocks = await readByIds(scope, scope.invites, ids);
  return places.map(({ _id, index }) => blocks.get(_id)?.invites[index]);
}
