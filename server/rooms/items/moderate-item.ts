import type { ItemEntry, StoredItem } from '../../../model/documents.ts';
import type { Item, ItemChanges } from '../../../model/index.ts';
import { requireUnchanged } from '../../../model/input/expect.ts';
import { notFound } from '../../../model/refusal.ts';
import type { PollRef } from '../../../model/row-ids.ts';
import { itemView } from '../../../model/views.ts';
import { ItemEdits } from '../../../model/voting/item-edits.ts';
import { hiddenMark } from '../../../model/voting/item-ids.ts';
import { readItemTable, saveItems, setHiddenMark, withTexts } from '../../storage/items.ts';
import { changePoll, type Services } from '../services.ts';

/** Approving private text only stops hiding it from the host. */
function fieldsFor(item: StoredItem, state: ItemChanges['state']): Partial<ItemEntry> {
  if (state === undefined) return {};
  if (item.private) return { state: state === 'visible' ? 'private' : state };
  return state === 'hidden' ? { state, marked: true, voter: undefined } : { state, marked: false };
}

/** Works on a closed poll too. Hiding an item changes no ballot and no count. */
export function moderateItem(services: Services, ref: PollRef, id: string, changes: ItemChanges): Promise<Item> {
  const { expect, state, ...marks } = changes;
  return changePoll(services, ref, async (tx, poll) => {
    const edits = new ItemEdits(poll, await readItemTable(tx, poll));
    const [stored] = await withTexts(tx, poll, edits.table.pick([id]));
    if (!stored) throw notFound('item');
    requireUnchanged('item', itemView(poll, stored, 'host'), expect, changes);
    const item = { ...stored, ...edits.change(id, { ...marks, ...fieldsFor(stored, state) }) };
    await saveItems(tx, edits);
    if (item.marked !== stored.marked)
      await setHiddenMark(tx, item, item.marked ? hiddenMark(poll, item.text) : undefined);
    return itemView(poll, item, 'host');
  });
}
