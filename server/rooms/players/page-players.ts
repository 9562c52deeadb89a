import type { Filter } from 'mongodb';
import type { PlayerDoc } from '../../../model/documents.ts';
import { LIMITS, type PlayerPage, type TextState } from '../../../model/index.ts';
import type { Store } from '../../storage/store.ts';
import { playerView } from './nicknames.ts';

export const PLAYER_CURSOR = /^[\w-]+:/;

function following(listed: Filter<PlayerDoc>, cursor: string): Filter<PlayerDoc> {
  const colon = cursor.indexOf(':');
  const [voter, name] = [cursor.slice(0, colon), cursor.slice(colon + 1)];
  return {
    $or: [
      { ...listed, name: { $gt: name } },
      { ...listed, name, voter: { $gt: voter } },
    ],
  };
}

export async function pagePlayers(store: Store, room: string, state?: TextState, after?: string): Promise<PlayerPage> {
  const listed = state ? { room, state } : { room };
  const found = await store.players
    .find(after ? following(listed, after) : listed, { sort: { name: 1, voter: 1 }, limit: LIMITS.pageSize + 1 })
    .toArray();
  const last = found.length > LIMITS.pageSize ? found[LIMITS.pageSize - 1] : undefined;
  return { players: found.slice(0, LIMITS.pageSize).map(playerView), next: last ? `${last.voter}:${last.name}` : null };
}
