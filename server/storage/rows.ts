import type { AnyBulkWriteOperation, Collection, Filter, OptionalUnlessRequiredId } from 'mongodb';
import type { Scope } from './collections.ts';

/** From this many replacements, one more round trip pays for itself. */
const MANY_REPLACEMENTS = 20;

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

  /** The same as `save`, for documents that mostly change by a small count. Those that change alike share one update. */
  async saveCounted(tx: Scope, collection: Collection<Doc>, counter: keyof Doc & string): Promise<void> {
    const alike = new Map<string, { ids: string[]; update: object }>();
    const others = new Rows(this.#stored);
    for (const [id, doc] of this.#changed) {
      const stored = this.#stored.get(id);
      if (!doc || !stored) {
        others.#changed.set(id, doc);
        continue;
      }
      const fields = Object.entries(doc).filter(
        ([key, value]) => key !== counter && value !== stored[key as keyof Doc],
      );
      const update = {
        $set: Object.fromEntries(fields),
        $inc: { [counter]: Number(doc[counter]) - Number(stored[counter]) },
      };
      const key = JSON.stringify(update);
      if (!alike.has(key)) alike.set(key, { ids: [], update });
      alike.get(key)?.ids.push(id);
    }
    const writes = [...alike.values()].map(({ ids, update }) => ({
      updateMany: { filter: { _id: { $in: ids } }, update },
    }));
    await others.save(tx, collection);
    if (writes.length > 0)
      await collection.bulkWrite(writes as Array<AnyBulkWriteOperation<Doc>>, { session: tx.session });
  }

  /**
   * The same as `save`, for a collection with no index but `_id`. MongoDB plans each replacement on its own,
   * so there it is faster to delete many documents and insert them again.
   */
  async saveUnindexed(tx: Scope, collection: Collection<Doc>): Promise<void> {
    const stale = [...this.#changed.keys()].filter((id) => this.#stored.has(id));
    if (stale.length < MANY_REPLACEMENTS) return this.save(tx, collection);
    const docs = [...this.#changed.values()].filter((doc) => doc !== undefined);
    const { session } = tx;
    await collection.deleteMany({ _id: { $in: stale } } as Filter<Doc>, { session });
    if (docs.length > 0)
      await collection.insertMany(docs as Array<OptionalUnlessRequiredId<Doc>>, { session, ordered: false });
  }
}
