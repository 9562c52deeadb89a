import type { ItemDoc, PollDoc } from '../../../model/documents.ts';
import type { Item, ItemChanges } from '../../../model/index.ts';
import { requireUnchanged } from '../../../model/input/expect.ts';
import { notFound } from '../../../model/refusal.ts';
import type { PollRef } from '../../../model/row-ids.ts';
import { itemView } from '../../../model/views.ts';
import { ItemEdits } from '../../../model/voting/item-edits.ts';
import { hiddenMark } from '../../../model/voting/item-ids.ts';
import { Rows } from '../../../model/voting/rows.ts';
import { readItems, saveItems } from '../../storage/items.ts';
import { changePoll, type Services } from '../services.ts';

/** Approving private text only stops hiding it from the host. */
function fieldsFor(poll: PollDoc, item: ItemDoc, state: ItemChanges['state']): Partial<ItemDoc> {
  if (state === undefined) return {};
  if (item.private) return { state: state === 'visible' ? 'private' : state };
  return { state, hiddenAs: state === 'hidden' ? hiddenMark(poll, item.text) : undefined };
}

/** Works on a closed poll too. Hiding an item changes no ballot and no count. */
export function moderateItem(services: Services, ref: PollRef, id: string, changes: ItemChanges): Promise<Item> {
  const { expect, state, ...marks } = changes;
  return changePoll(services, ref, async (tx, poll) => {
    const edits = new ItemEdits(poll, new Rows(await readItems(tx, poll._id, [id])));
    const stored = edits.get(id);
    if (!stored) throw notFound('item');
    requireUnchanged('item', itemView(poll, stored, 'host'), expect, changes);
    const item = edits.change(stored, { ...marks, ...fieldsFor(poll, stored, state) });
    await saveItems(tx, poll, edits);
    return itemView(poll, item, 'host');
  });
}
