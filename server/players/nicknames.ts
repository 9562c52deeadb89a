import type { Player, TextState } from 'tallyroom-client/protocol';
import { notFound, orRefusal, type Refusal } from '../refusal.ts';
import { readByIds, type Scope } from '../storage/collections.ts';
import type { PlayerDoc, RoomDoc } from '../storage/documents.ts';
import { readRoom, setOnRoom } from '../storage/rooms.ts';
import { rowId } from '../storage/row-ids.ts';
import { Rows, saveRows } from '../storage/rows.ts';
import type { Store } from '../storage/store.ts';
import { Batcher } from '../timing/batcher.ts';

/** A voter's new name, or the host's verdict on the one they have. */
export type PlayerChange = { voter: string } & ({ name: string } | { state: TextState });

/** Keyed by room. */
export type Nicknames = Batcher<PlayerChange, Player>;

export function playerView({ voter, name, state }: Pick<PlayerDoc, 'voter' | 'name' | 'state'>): Player {
  return { id: voter, name, state };
}

function decide(room: RoomDoc, stored: PlayerDoc | undefined, change: PlayerChange): Pick<PlayerDoc, 'name' | 'state'> {
  if ('state' in change) {
    if (!stored) throw notFound('player');
    return { name: stored.name, state: change.state };
  }
  if (stored?.name === change.name) return { name: stored.name, state: stored.state };
  // Someone whose name was hidden does not get past the host by choosing another.
  const needsApproval = room.approveNicknames || (stored !== undefined && stored.state !== 'visible');
  return { name: change.name, state: needsApproval ? 'pending' : 'visible' };
}

async function commit(tx: Scope, code: string, changes: PlayerChange[]): Promise<Array<Player | Refusal>> {
  const room = await readRoom(tx, code);
  const version = room.version + 1;
  const ids = changes.map((change) => rowId(code, change.voter));
  const rows = new Rows(await readByIds(tx, tx.players, ids));
  const outcomes = changes.map((change) =>
    orRefusal(() => {
      const _id = rowId(code, change.voter);
      const stored = rows.get(_id);
      const player = { _id, room: code, voter: change.voter, ...decide(room, stored, change), version };
      if (player.name !== stored?.name || player.state !== stored.state) rows.put(player);
      return playerView(player);
    }),
  );
  const changedRows = rows.changes;
  // Writing the room puts the change on the change stream.
  if (changedRows.length > 0) await setOnRoom(tx, code, { playersVersion: version });
  await saveRows(tx, tx.players, changedRows);
  return outcomes;
}

export function createNicknames(store: Store): Nicknames {
  return new Batcher({ run: (code, changes) => store.transact((tx) => commit(tx, code, changes)) });
}
