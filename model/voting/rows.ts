/** `before` is undefined for a new document. */
export interface RowChange<Doc> {
  _id: string;
  before: Doc | undefined;
  after: Doc;
}

/** Some of a collection's documents, changed in memory. Each is written once, however often it changed. */
export class Rows<Doc extends { _id: string }> {
  readonly #stored: ReadonlyMap<string, Doc>;
  readonly #changed = new Map<string, Doc>();

  constructor(stored: ReadonlyMap<string, Doc>) {
    this.#stored = stored;
  }

  get changes(): Array<RowChange<Doc>> {
    return [...this.#changed].map(([_id, after]) => ({ _id, before: this.#stored.get(_id), after }));
  }

  get(id: string): Doc | undefined {
    return this.#changed.get(id) ?? this.#stored.get(id);
  }

  put(doc: Doc): void {
    this.#changed.set(doc._id, doc);
  }
}
