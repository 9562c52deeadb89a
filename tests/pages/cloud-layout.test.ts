import fc from 'fast-check';
import { expect, it } from 'vitest';
import { boundsOf, type Cloud, fitCloud, layOut } from '../../web/kinds/words/cloud-layout.ts';

const wordsOf = (votes: number[]) => votes.map((n, index) => ({ id: `w${index}`, votes: n, width: 1 + (index % 9) }));
const ROOM = { width: 80, height: 40 };
const tallies = fc.array(fc.integer({ min: 1, max: 500 }), { minLength: 1, maxLength: 100, size: 'max' });

it('never lets two words overlap, however the votes change', () => {
  const property = fc.property(fc.array(tallies, { minLength: 1, maxLength: 3 }), (history) => {
    const cloud = history.reduce<Cloud>((before, votes) => layOut(wordsOf(votes), before, ROOM), new Map());
    const placed = [...cloud.values()];
    const apart = (a, b) =>
      Math.abs(a.x - b.x) >= (a.width + b.width) / 2 || Math.abs(a.y - b.y) >= (a.height + b.height) / 2;
    return placed.length === history.at(-1).length && placed.every((a) => placed.every((b) => a === b || apart(a, b)));
  });
  fc.assert(property, { seed: 1, numRuns: 20 });
});

it('moves no word when a new one arrives', () => {
  const property = fc.property(tallies, (votes) => {
    const before = layOut(wordsOf(votes), new Map(), ROOM);
    const after = layOut(wordsOf([...votes, 1]), before, ROOM);
    for (const [id, placed] of before) expect(after.get(id)).toEqual(placed);
  });
  fc.assert(property, { seed: 1, numRuns: 20 });
});

it('leaves out the words with the fewest votes where a phone has no room for all', () => {
  const phone = { width: 21, height: 22 };
  const property = fc.property(fc.array(tallies, { minLength: 1, maxLength: 3 }), (history) => {
    let cloud: Cloud = new Map();
    for (const votes of history) {
      const words = wordsOf(votes.sort((a, b) => b - a).slice(0, 30));
      cloud = fitCloud(words, cloud, phone);
      expect(new Set(cloud.keys())).toEqual(new Set(words.slice(0, cloud.size).map(({ id }) => id)));
      expect(cloud.size).toBeGreaterThanOrEqual(Math.min(5, words.length));
      expect(boundsOf(cloud).width).toBeLessThan(phone.width + 0.001);
      expect(boundsOf(cloud).height).toBeLessThanOrEqual(phone.height);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 10 });
});
