import type { Answer } from 'tallyroom-client/protocol';
import { kindOf } from '../kinds/index.ts';
import type { Mention } from '../kinds/kind.ts';
import type { PollDoc } from '../storage/documents.ts';
import type { BallotKey } from '../storage/row-ids.ts';

// What one ballot adds to a tally. A change subtracts the old answer and adds the new; an audit adds them all.

export function addCounts(sums: Map<string, number>, poll: PollDoc, answer: Answer | null, sign: 1 | -1): void {
  if (answer === null) return;
  for (const [counter, amount] of kindOf(poll).count?.(poll, answer) ?? []) {
    sums.set(counter, (sums.get(counter) ?? 0) + sign * amount);
  }
}

/** The items to which a ballot gives one vote each. */
export function backedItems(poll: PollDoc, key: BallotKey, answer: Answer | null): Mention[] {
  if (answer === null) return [];
  if (key.item !== undefined) return [{ id: key.item, text: '' }];
  return kindOf(poll).items?.mentions?.(answer, key) ?? [];
}
