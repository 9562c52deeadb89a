import type { Scope } from '../storage/collections.ts';
import type { PollDoc } from '../storage/documents.ts';
import { addToPoll } from '../storage/polls.ts';
import type { ItemLedger } from './item-ledger.ts';

/** Writes a ledger's changes together with its poll. Returns the poll's version afterwards. */
export async function saveItems(tx: Scope, poll: PollDoc, ledger: ItemLedger): Promise<number> {
  if (!ledger.rows.changed) return poll.version;
  await addToPoll(tx, poll, ledger.increments);
  await ledger.rows.save(tx, tx.items);
  return poll.version + 1;
}
