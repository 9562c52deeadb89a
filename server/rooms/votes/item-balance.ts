import { hash } from 'node:crypto';

const BUCKETS = 2 ** 14;

function placeOf(item: string): { bucket: number; weight: bigint } {
  const digest = hash('sha256', item, 'buffer');
  // An odd weight keeps a difference in one item from ever summing to zero.
  return { bucket: digest.readUInt16BE(8) % BUCKETS, weight: digest.readBigUInt64BE(0) | 1n };
}

/**
 * Checks that each item's votes add up to zero, in fixed memory: a wall of open answers has an item for every voter.
 * Votes are summed with a 64-bit weight from their item's id, so errors in several items all but never cancel.
 */
export class ItemBalance {
  readonly #sums = new BigUint64Array(BUCKETS);

  add(item: string, votes: number): void {
    const { bucket, weight } = placeOf(item);
    this.#sums[bucket] = (this.#sums[bucket] as bigint) + BigInt(votes) * weight;
  }

  /** Undefined if all is even. Otherwise it picks out a few items, among them all the uneven ones, or `enough` of them. */
  suspects(enough: number): ((item: string) => boolean) | undefined {
    const uneven = new Set([...this.#sums.keys()].filter((bucket) => this.#sums[bucket] !== 0n).slice(0, enough));
    return uneven.size === 0 ? undefined : (item) => uneven.has(placeOf(item).bucket);
  }
}
