import type { PlayerDoc } from '../../model/documents.ts';
import { rowId } from '../../model/row-ids.ts';
import type { RowChange } from '../../model/voting/rows.ts';
import type { Scope } from './collections.ts';
import { readByIds } from './collections.ts';
import { saveRows } from './rows.ts';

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
