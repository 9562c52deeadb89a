import type { PollDoc } from '../../../model/documents.ts';
import type { ItemLedger } from '../../../model/voting/item-ledger.ts';
import type { Scope } from '../../storage/collections.ts';
import { addToPolls } from '../../storage/polls.ts';
import { saveRows } from '../../storage/rows.ts';

/** Writes a ledger's changes together with its poll. Returns the poll's version afterwards. */
export async function saveItems(tx: Scope, poll: PollDoc, ledger: ItemLedger): Promise<number> {
  const { changes } = ledger.rows;
  if (changes.length === 0) return poll.version;
  await addToPolls(tx, [{ poll, increments: ledger.increments }]);
  await saveRows(tx, tx.items, changes);
  return poll.version + 1;
}
