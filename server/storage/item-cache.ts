import { LRUCache } from 'lru-cache';
import type { ItemDoc } from '../../model/documents.ts';
import type { EntryPage } from '../../model/voting/item-table.ts';

const IDLE_MS = 10 * 60_000;
/** About 100 MB, and enough for the largest poll. */
const MAX_ENTRIES = 500_000;
const MAX_TEXT_BYTES = 4_000_000;

/**
 * What a process has read or written of polls' items. Nothing in it changes once it is written, and the poll's own
 * document says which of it applies. So it is never out of date, and what a failed transaction put in does no harm.
 */
export class ItemCache {
  /** By poll. */
  readonly pages = new LRUCache<string, readonly EntryPage[]>({
    ttl: IDLE_MS,
    updateAgeOnGet: true,
    ttlAutopurge: true,
    maxSize: MAX_ENTRIES,
    sizeCalculation: (pages) => pages.reduce((sum, { entries }) => sum + entries.size, 1),
  });
  readonly #docs = new LRUCache<string, ItemDoc>({
    maxSize: MAX_TEXT_BYTES,
    sizeCalculation: ({ text }) => 400 + 2 * text.length,
  });

  /** A word that went and came back has the same id, but may be spelt another way. */
  doc(_id: string, createdAt: number): ItemDoc | undefined {
    return this.#docs.get(`${_id}@${createdAt}`);
  }

  keep(doc: ItemDoc): void {
    this.#docs.set(`${doc._id}@${doc.createdAt}`, doc);
  }

  forget(polls: ReadonlySet<string>): void {
    for (const poll of polls) this.pages.delete(poll);
    for (const key of [...this.#docs.keys()]) if (polls.has(key.slice(0, key.indexOf(':')))) this.#docs.delete(key);
  }
}
