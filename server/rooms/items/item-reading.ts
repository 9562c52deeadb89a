import type { ItemDoc, PollDoc } from '../../../model/documents.ts';
import type { PollRef } from '../../../model/row-ids.ts';
import type { Scope } from '../../storage/collections.ts';
import { readItems, readItemsChangedSince } from '../../storage/items.ts';
import { readPoll } from '../../storage/polls.ts';
import type { Store } from '../../storage/store.ts';

/** Items with their poll, from one snapshot. */
export interface ItemReading {
  poll: PollDoc;
  items: ItemDoc[];
}

function read(
  store: Store,
  ref: PollRef,
  select: (snapshot: Scope) => Promise<Iterable<ItemDoc>>,
): Promise<ItemReading> {
  return store.snapshot(async (snapshot) => ({
    poll: await readPoll(snapshot, ref),
    items: [...(await select(snapshot))],
  }));
}

export function readItemsWithPoll(store: Store, ref: PollRef, ids: Iterable<string>): Promise<ItemReading> {
  return read(store, ref, async (snapshot) => (await readItems(snapshot, ref.poll, ids)).values());
}

export function readChangesWithPoll(store: Store, ref: PollRef, since: number): Promise<ItemReading> {
  return read(store, ref, (snapshot) => readItemsChangedSince(snapshot, ref.poll, since));
}
