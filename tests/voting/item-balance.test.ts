import { expect, it } from 'vitest';
import { ItemBalance } from '../../server/rooms/votes/item-balance.ts';

const items = Array.from({ length: 50_000 }, (_, index) => `item ${index}`);

function balanceOf(storedVotes: (index: number) => number) {
  const balance = new ItemBalance();
  items.forEach((item, index) => {
    balance.add(item, 1);
    balance.add(item, 1);
    balance.add(item, -storedVotes(index));
  });
  return balance;
}

it('suspects nothing when every item is even', () => {
  expect(balanceOf(() => 2).suspects(100)).toBeUndefined();
});

it('narrows a vote that moved between two items down to a handful', () => {
  const suspects = items.filter(balanceOf((index) => ({ 7: 3, 9: 1 })[index] ?? 2).suspects(100));
  expect(suspects).toEqual(expect.arrayContaining(['item 7', 'item 9']));
  expect(suspects.length).toBeLessThan(20);
});

it('keeps to a small share of the items when all of them are wrong', () => {
  const { length } = items.filter(balanceOf(() => 3).suspects(100));
  expect(length).toBeGreaterThanOrEqual(100);
  expect(length).toBeLessThan(items.length / 100);
});
