import type { ItemDoc, ItemState, PollDoc } from '../documents.ts';
import { hasBallotPerItem } from '../kinds/index.ts';
import type { Counters } from '../kinds/kind.ts';
import { rowId } from '../row-ids.ts';
import type { Rows } from './rows.ts';

export type NewItemFields = Pick<ItemDoc, 'id' | 'text' | 'state' | 'createdAt' | 'author' | 'device' | 'name' | 'key'>;

/** Gives the state in which a piece of the audience's text starts. */
export type Screening = (text: string, name?: string) => ItemState;

/** Changes to a poll's items, in memory, with what they add to the poll's own numbers. */
export class ItemEdits {
  readonly rows: Rows<ItemDoc>;
  readonly #poll: PollDoc;
  readonly #counts: Record<ItemState, number> = { visible: 0, pending: 0, hidden: 0, private: 0 };
  #added = 0;

  constructor(poll: PollDoc, rows: Rows<ItemDoc>) {
    this.#poll = poll;
    this.rows = rows;
  }

  get increments(): Counters {
    const byState = Object.entries(this.#counts).map(([state, count]) => [`itemCounts.${state}`, count] as const);
    return Object.fromEntries([...byState, ['lastOrder', this.#added] as const].filter(([, amount]) => amount !== 0));
  }

  get(id: string): ItemDoc | undefined {
    return this.rows.get(rowId(this.#poll._id, id));
  }

  add(fields: NewItemFields): ItemDoc {
    const { _id: poll, version, lastOrder } = this.#poll;
    this.#added += 1;
    this.#counts[fields.state] += 1;
    const item: ItemDoc = {
      _id: rowId(poll, fields.id),
      poll,
      ...fields,
      private: fields.state === 'private' || undefined,
      votes: 0,
      order: lastOrder + this.#added,
      pinned: false,
      answered: false,
      version: version + 1,
    };
    this.rows.put(item);
    return item;
  }

  change(
    before: ItemDoc,
    fields: Partial<Pick<ItemDoc, 'votes' | 'state' | 'hiddenAs' | 'pinned' | 'answered'>>,
  ): ItemDoc {
    const standsAlone = hasBallotPerItem(this.#poll);
    // Only such items are followed one by one. For the others, a new version would just be one more index to write.
    const item = { ...before, ...fields, version: standsAlone ? this.#poll.version + 1 : before.version };
    this.#counts[before.state] -= 1;
    // Text goes with the last ballot that held it. What the host hid stays, so that sending it again does not show it.
    if (item.votes === 0 && !item.hiddenAs && !standsAlone) {
      this.rows.delete(item._id);
    } else {
      this.#counts[item.state] += 1;
      this.rows.put(item);
    }
    return item;
  }
}
