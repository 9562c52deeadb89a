import type { PollDoc } from '../../../model/documents.ts';
import type { ItemEdits } from '../../../model/voting/item-edits.ts';
import type { Scope } from '../../storage/collections.ts';
import { addToPolls } from '../../storage/polls.ts';
import { saveRows } from '../../storage/rows.ts';

/** Writes a edits's changes together with its poll. Returns the poll's version afterwards. */
export async function saveItems(tx: Scope, poll: PollDoc, edits: ItemEdits): Promise<number> {
  const { changes } = edits.rows;
  if (changes.length === 0) return poll.version;
  await addToPolls(tx, [{ poll, increments: edits.increments }]);
  await saveRows(tx, tx.items, changes);
  return poll.version + 1;
}
