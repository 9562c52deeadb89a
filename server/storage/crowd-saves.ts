import type { AnyBulkWriteOperation, Collection, Filter, OptionalUnlessRequiredId } from 'mongodb';
import type { RowChange } from '../../model/voting/rows.ts';
import type { Scope } from './collections.ts';
import { saveRows } from './rows.ts';

// These store the same as `saveRows`. MongoDB plans each replacement on its own, so for a crowd they are faster.

/** From this many replacements, one more round trip pays for itself. */
const MANY_REPLACEMENTS = 20;

/** For documents that mostly change by a small count. Those that change alike share one update. */
export async function saveCounted<Doc extends { _id: string }>(
  tx: Scope,
  collection: Collection<Doc>,
  changes: Array<RowChange<Doc>>,
  counter: keyof Doc & string,
): Promise<void> {
  const alike = new Map<string, { ids: string[]; update: object }>();
  for (const { _id, before, after } of changes) {
    if (!before || !after) continue;
    const fields = Object.entries(after).filter(
      ([key, value]) => key !== counter && value !== before[key as keyof Doc],
    );
    const update = {
      $set: Object.fromEntries(fields),
      $inc: { [counter]: Number(after[counter]) - Number(before[counter]) },
    };
    const key = JSON.stringify(update);
    if (!alike.has(key)) alike.set(key, { ids: [], update });
    alike.get(key)?.ids.push(_id);
  }
  const addedOrDeleted = changes.filter(({ before, after }) => !before || !after);
  await saveRows(tx, collection, addedOrDeleted);
  const writes = [...alike.values()].map(({ ids, update }) => ({
    updateMany: { filter: { _id: { $in: ids } }, update },
  }));
  if (writes.length === 0) return;
  await collection.bulkWrite(writes as Array<AnyBulkWriteOperation<Doc>>, { session: tx.session });
}

/** For a collection with no index but `_id`. Many documents are deleted at once, and inserted again. */
export async function saveUnindexed<Doc extends { _id: string }>(
  tx: Scope,
  collection: Collection<Doc>,
  changes: Array<RowChange<Doc>>,
): Promise<void> {
  const stale = changes.flatMap(({ _id, before }) => (before ? [_id] : []));
  if (stale.length < MANY_REPLACEMENTS) return saveRows(tx, collection, changes);
  const { session } = tx;
  await collection.deleteMany({ _id: { $in: stale } } as Filter<Doc>, { session });
  const docs = changes.flatMap(({ after }) => (after ? [after] : []));
  if (docs.length === 0) return;
  await collection.insertMany(docs as Array<OptionalUnlessRequiredId<Doc>>, { session, ordered: false });
}
