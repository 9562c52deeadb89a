import type { Filter, Sort } from 'mongodb';
import type { ItemDoc, ItemState, ParticipantDoc, PollDoc } from '../../model/documents.ts';
import type { PollRef } from '../../model/row-ids.ts';
import { rowId, under } from '../../model/row-ids.ts';
import type { ItemEdits } from '../../model/voting/item-edits.ts';
import type { Rows } from '../../model/voting/rows.ts';
import { SCAN_BATCH } from './ballots.ts';
import { readByIds, type Scope, saveRows } from './collections.ts';
import { addToPolls, readPoll } from './polls.ts';
import type { Store } from './store.ts';

export type ItemOrder = 'votes' | 'time' | 'oldest';

export interface ItemRange {
  states: ItemState[];
  sort: ItemOrder;
  limit: number;
  after?: string | undefined;
}

export const ITEMS_BY_VOTES = { poll: 1, state: 1, pinned: -1, votes: -1, order: 1 } as const;

const SORTS: Record<ItemOrder, Sort> = {
  votes: { pinned: -1, votes: -1, order: 1 },
  time: { order: -1 },
  oldest: { order: 1 },
};

/** Marks an item's place in a listing. By time it leaves out the votes, which the reader may not be allowed to know. */
export function cursorAt(item: ItemDoc, sort: ItemOrder): string {
  return sort === 'votes' ? `${Number(item.pinned)}.${item.votes}.${item.order}` : `0.0.${item.order}`;
}

function filterOf(poll: string, { states, sort, after }: ItemRange): Filter<ItemDoc> {
  const listed = { poll, state: { $in: states } };
  if (after === undefined) return listed;
  const [pin, votes = 0, order = 0] = after.split('.').map(Number);
  if (sort !== 'votes') return { ...listed, order: sort === 'time' ? { $lt: order } : { $gt: order } };
  const pinned = pin === 1;
  return {
    $or: [
      { ...listed, pinned, votes, order: { $gt: order } },
      { ...listed, pinned, votes: { $lt: votes } },
      ...(pinned ? [{ ...listed, pinned: false }] : []),
    ],
  };
}

/** Reads a run of items straight off an index, so its cost does not grow with the poll. */
export function listItems({ items, session }: Scope, poll: string, range: ItemRange): Promise<ItemDoc[]> {
  return items.find(filterOf(poll, range), { session, sort: SORTS[range.sort], limit: range.limit }).toArray();
}

/** The same as by time, but with the pinned items first. */
export async function listPinnedThenNewest(
  scope: Scope,
  poll: string,
  { states, limit }: ItemRange,
): Promise<ItemDoc[]> {
  const newest = await listItems(scope, poll, { states, sort: 'time', limit });
  const pinned =
    newest.length < limit
      ? newest.filter((item) => item.pinned)
      : await scope.items
          .find(
            { poll, state: { $in: states }, pinned: true },
            { session: scope.session, hint: ITEMS_BY_VOTES, sort: SORTS.time, limit },
          )
          .toArray();
  return [...pinned, ...newest.filter((item) => !item.pinned)].slice(0, limit);
}

/** Those of these marks that a hidden item has. */
export async function readHiddenMarks({ items, session }: Scope, marks: string[]): Promise<Set<string | undefined>> {
  if (marks.length === 0) return new Set();
  const found = await items.find({ hiddenAs: { $in: marks } }, { session, projection: { hiddenAs: 1 } }).toArray();
  return new Set(found.map(({ hiddenAs }) => hiddenAs));
}

/** The given items of a poll, by `_id`. */
export function readItems(scope: Scope, poll: string, ids: Iterable<string>): Promise<Map<string, ItemDoc>> {
  const rowIds = [...ids].map((id) => rowId(poll, id));
  return readByIds(scope, scope.items, rowIds);
}

/** What an audit compares, of all of a poll's items. */
export function scanItemCounts(
  { items, session }: Scope,
  poll: string,
): AsyncIterable<Pick<ItemDoc, 'id' | 'votes' | 'state'>> {
  return items.find(
    { _id: under(poll) },
    { session, projection: { id: 1, votes: 1, state: 1 }, batchSize: SCAN_BATCH },
  );
}

/** Voters' parts in boards, by `poll:voter`. */
export function readParticipants(scope: Scope, ids: string[]): Promise<Map<string, ParticipantDoc>> {
  return readByIds(scope, scope.participants, ids);
}

export function saveParticipants(tx: Scope, rows: Rows<ParticipantDoc>): Promise<void> {
  return saveRows(tx, tx.participants, rows.changes);
}

/** Writes a edits's changes together with its poll. Returns the poll's version afterwards. */
export async function saveItems(tx: Scope, poll: PollDoc, edits: ItemEdits): Promise<number> {
  const { changes } = edits.rows;
  if (changes.length === 0) return poll.version;
  await addToPolls(tx, [{ poll, increments: edits.increments }]);
  await saveRows(tx, tx.items, changes);
  return poll.version + 1;
}

/** Items with their poll, from one snapshot. */
export interface ItemReading {
  poll: PollDoc;
  items: ItemDoc[];
}

function readWithPoll(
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
  return readWithPoll(store, ref, async (snapshot) => (await readItems(snapshot, ref.poll, ids)).values());
}

export function readChangesWithPoll(store: Store, ref: PollRef, since: number): Promise<ItemReading> {
  return readWithPoll(store, ref, ({ items, session }) =>
    items.find({ poll: ref.poll, version: { $gt: since } }, { session }).toArray(),
  );
}

/** The visible items that the host added, oldest first. */
export function scanHostItems({ items, session }: Scope, poll: string): AsyncIterable<ItemDoc> {
  return items.find({ poll, state: 'visible', author: { $exists: false } }, { session, sort: { order: 1 } });
}

export async function deleteItems({ items, session }: Scope, poll: string): Promise<void> {
  await items.deleteMany({ _id: under(poll) }, { session });
}
