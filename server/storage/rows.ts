import type { AnyBulkWriteOperation, Collection } from 'mongodb';
import type { Scope } from './collections.ts';

/** Some of a collection's documents, changed in memory. Each is written once, however often it changed. */
export class Rows<Doc extends { _id: string }> {
  readonly #stored: ReadonlyMap<string, Doc>;
  readonly #changed = new Map<string, Doc | undefined>();

  constructor(stored: ReadonlyMap<string, Doc>) {
    this.#stored = stored;
  }

  get changed(): boolean {
    return this.#changed.size > 0;
  }

  get(id: string): Doc | undefined {
    return this.#changed.has(id) ? this.#changed.get(id) : this.#stored.get(id);
  }

  put(doc: Doc): void {
    this.#changed.set(doc._id, doc);
  }

  delete(id: string): void {
    this.#changed.set(id, undefined);
  }

  /** Whole documents are replaced, so the transaction must also write their parent, to conflict with other writers. */
  async save({ session }: Scope, collection: Collection<Doc>): Promise<void> {
    const writes = [...this.#changed].map(([_id, doc]) => {
      if (!doc) return { deleteOne: { filter: { _id } } };
      if (this.#stored.has(_id)) return { replaceOne: { filter: { _id }, replacement: doc } };
      return { insertOne: { document: doc } };
    });
    if (writes.length === 0) return;
    await collection.bulkWrite(writes as Array<AnyBulkWriteOperation<Doc>>, { session, ordered: false });
  }
}
