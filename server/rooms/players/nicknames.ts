import { type Arrival, refuseShutOut } from '../../../model/arrivals.ts';
import type { FromDevice, PlayerDoc } from '../../../model/documents.ts';
import type { Player, PlayerChanges } from '../../../model/index.ts';
import { requireUnchanged } from '../../../model/input/expect.ts';
import { notFound, orRefusal, type Refusal } from '../../../model/refusal.ts';
import { rowId } from '../../../model/row-ids.ts';
import { playerView } from '../../../model/views.ts';
import { doneElsewhere, isOwn } from '../../../model/visibility.ts';
import { Rows } from '../../../model/voting/rows.ts';
import { wordCheck } from '../../../model/word-list.ts';
import type { Scope } from '../../storage/collections.ts';
import { readPlayers, savePlayers } from '../../storage/players.ts';
import { readRoom, setOnRoom } from '../../storage/rooms.ts';
import type { Writer } from '../commit-queue.ts';
import { exceptRevoked, type Revocable } from '../invites/revoking.ts';
import type { Services } from '../services.ts';

/** A voter's new name, or the host's verdict on the one they have. */
export type PlayerChange = Revocable & { voter: string; arrival?: Arrival } & (
    | ({ name: string } & FromDevice)
    | PlayerChanges
  );

function decide(
  stored: PlayerDoc | undefined,
  change: PlayerChange,
  mustWait: (name: string) => boolean,
): Pick<PlayerDoc, 'name' | 'state' | 'device'> {
  if ('state' in change) {
    if (!stored) throw notFound('player');
    requireUnchanged('nickname', stored, change.expect, change);
    return { ...stored, state: change.state };
  }
  if (stored && !isOwn(stored, change)) throw doneElsewhere();
  if (stored?.name === change.name) return stored;
  // Someone whose name was hidden does not get past the host by choosing another.
  const needsApproval = mustWait(change.name) || (stored !== undefined && stored.state !== 'visible');
  return { name: change.name, device: change.device, state: needsApproval ? 'pending' : 'visible' };
}

async function commit(tx: Scope, code: string, changes: PlayerChange[]): Promise<Array<Player | Refusal>> {
  const room = await readRoom(tx, code);
  const version = room.version + 1;
  const mustWait = room.approveNicknames ? () => true : wordCheck(room);
  const rows = new Rows(
    await readPlayers(
      tx,
      code,
      changes.map(({ voter }) => voter),
    ),
  );
  const outcomes = changes.map((change) =>
    orRefusal(() => {
      refuseShutOut(room, change.arrival);
      const _id = rowId(code, change.voter);
      const stored = rows.get(_id);
      const player = { _id, room: code, voter: change.voter, ...decide(stored, change, mustWait), version };
      if (player.name !== stored?.name || player.state !== stored.state) rows.put(player);
      return playerView(player);
    }),
  );
  const changedRows = rows.changes;
  // Writing the room puts the change on the change stream.
  if (changedRows.length > 0) await setOnRoom(tx, code, { playersVersion: version });
  await savePlayers(tx, changedRows);
  return outcomes;
}

const NICKNAMES: Writer<PlayerChange, Player> = {
  write: (tx, changes) =>
    exceptRevoked(tx, changes, (allowed) => commit(tx, (changes[0] as PlayerChange).room, allowed)),
};

/** These write the room and no poll, so they queue under the room's code. */
export function changePlayer({ commits }: Pick<Services, 'commits'>, change: PlayerChange): Promise<Player> {
  return commits.add(NICKNAMES, change.room, change);
}
