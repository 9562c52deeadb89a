import type { BallotKey } from '../../server/storage/row-ids.ts';
import type { BallotDoc, PollDoc } from '../documents.ts';
import type { Answer } from '../index.ts';
import { itemId } from '../kinds/audience-text.ts';
import { kindOf } from '../kinds/index.ts';
import type { Mention } from '../kinds/kind.ts';

// What one ballot adds to a tally. A change subtracts the old answer and adds the new; an audit adds them all.

export function addCounts(sums: Map<string, number>, poll: PollDoc, answer: Answer | null, times: number): void {
  if (answer === null) return;
  for (const [counter, amount] of kindOf(poll).count?.(poll, answer) ?? []) {
    sums.set(counter, (sums.get(counter) ?? 0) + times * amount);
  }
}

/** The items to which a ballot gives one vote each. */
export function backedItems(
  poll: PollDoc,
  key: BallotKey,
  ballot: Pick<BallotDoc, 'answer' | 'private'> | undefined,
): Mention[] {
  if (!ballot || ballot.answer === null) return [];
  if (key.item !== undefined) return [{ id: key.item, text: '' }];
  const mentions = kindOf(poll).items?.mentions?.(ballot.answer, { poll, voter: key.voter }) ?? [];
  return ballot.private ? mentions.map(({ id, text }) => ({ id: itemId('private', id), text })) : mentions;
}
