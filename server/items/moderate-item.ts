import type { Item, ItemChanges } from 'tallyroom-client/protocol';
import { notFound } from '../refusal.ts';
import { changePoll, type Services } from '../services.ts';
import { readItems } from '../storage/items.ts';
import type { PollRef } from '../storage/polls.ts';
import { Rows } from '../storage/rows.ts';
import { itemView } from '../views/item-view.ts';
import { ItemLedger } from './item-ledger.ts';
import { saveItems } from './save-items.ts';

/** Works on a closed poll too. Hiding an item changes no ballot and no count. */
export function moderateItem(services: Services, ref: PollRef, id: string, changes: ItemChanges): Promise<Item> {
  return changePoll(services, ref, async (tx, poll) => {
    const ledger = new ItemLedger(poll, new Rows(await readItems(tx, poll._id, [id])));
    const stored = ledger.get(id);
    if (!stored) throw notFound('item');
    const item = ledger.change(stored, changes);
    await saveItems(tx, poll, ledger);
    return itemView(poll, item, 'host');
  });
}
