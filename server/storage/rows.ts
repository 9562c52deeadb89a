import type { AnyBulkWriteOperation, Collection } from 'mongodb';
import type { RowChange } from '../../model/voting/rows.ts';
import type { Scope } from './collections.ts';

/** Whole documents are replaced, so the transaction must also write their parent, to conflict with other writers. */
export async function saveRows<Doc extends { _id: string }>(
  { session }: Scope,
  collection: Collection<Doc>,
  changes: Array<RowChange<Doc>>,
): Promise<void> {
  const writes = changes.map(({ _id, before, after }) => {
    if (!after) return { deleteOne: { filter: { _id } } };
    return before ? { replaceOne: { filter: { _id }, replacement: after } } : { insertOne: { document: after } };
  });
  if (writes.length === 0) return;
  await collection.bulkWrite(writes as Array<AnyBulkWriteOperation<Doc>>, { session, ordered: false });
}
