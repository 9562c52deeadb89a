import type { Filter } from 'mongodb';
import type { PlayerDoc } from '../../model/documents.ts';
import type { PlayerPage, TextState } from '../../model/index.ts';
import { LIMITS } from '../../model/index.ts';
import { rowId } from '../../model/row-ids.ts';
import { playerView } from '../../model/views.ts';
import type { RowChange } from '../../model/voting/rows.ts';
import type { Scope } from './collections.ts';
import { readByIds, saveRows } from './collections.ts';
import type { Store } from './store.ts';

/** These voters' nicknames, by `room:voter`. */
export function readPlayers(scope: Scope, room: string, voters: string[]): Promise<Map<string, PlayerDoc>> {
  return readByIds(
    scope,
    scope.players,
    voters.map((voter) => rowId(room, voter)),
  );
}

export function scanPlayersChangedSince({ players }: Scope, room: string, version: number): AsyncIterable<PlayerDoc> {
  return players.find({ room, version: { $gt: version } });
}

export function savePlayers(tx: Scope, changes: Array<RowChange<PlayerDoc>>): Promise<void> {
  return saveRows(tx, tx.players, changes);
}

/** Returns how many of these voters had a nickname. */
export async function deletePlayers({ players, session }: Scope, room: string, voters: string[]): Promise<number> {
  const ids = voters.map((voter) => rowId(room, voter));
  return (await players.deleteMany({ _id: { $in: ids } }, { session })).deletedCount;
}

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
