import type { ItemDoc, PollDoc } from '../documents.ts';
import type { Item, ItemUpdate } from '../items.ts';
import type { VoterAt } from './visibility.ts';
import { seesItem, seesResults, type Viewer } from './visibility.ts';

export function itemView(poll: PollDoc, item: ItemDoc, viewer: Viewer): Item {
  const { id, text, order, createdAt, pinned, answered, name, key } = item;
  const state = item.state === 'private' ? 'visible' : item.state;
  const votes = seesResults(poll, viewer) ? item.votes : undefined;
  return { id, text, votes, order, createdAt, state, private: item.private, pinned, answered, name, key };
}

/** `poll` and `items` must come from one snapshot. */
export function itemUpdateView(poll: PollDoc, items: ItemDoc[], viewer: Viewer, voter?: VoterAt): ItemUpdate {
  const update: ItemUpdate = { poll: poll._id, version: poll.version, items: [], gone: [] };
  for (const item of items) {
    if (seesItem(poll, item, viewer, voter)) update.items.push(itemView(poll, item, viewer));
    else update.gone.push(item.id);
  }
  return update;
}
