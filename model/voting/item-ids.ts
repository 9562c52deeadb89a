import { itemId } from '../kinds/audience-text.ts';

/** The same in every round of a board, so an app's key needs no lookup table. */
export function hostItemId(key: string): string {
  return itemId('host', key);
}

/** A voter's keys are their own: they cannot collide with another voter's, or the host's. */
export function voterItemId(poll: string, voter: string, key: string): string {
  return itemId('voter', poll, voter, key);
}
