import { describe, expect, it } from 'vitest';
import { scale } from '../../model/kinds/scale.ts';

const poll = { settings: { min: -1, max: 3 } };

function present(answers: number[]) {
  const counters = {};
  for (const answer of answers)
    for (const [key, amount] of scale.count(poll, answer)) counters[key] = (counters[key] ?? 0) + amount;
  return scale.present(poll, counters);
}

describe('a scale', () => {
  it('lists every value in its histogram', () => {
    expect(present([-1, 3, 3]).histogram.map(({ value, count }) => [value, count])).toEqual([
      [-1, 1],
      [0, 0],
      [1, 0],
      [2, 0],
      [3, 2],
    ]);
  });

  it.each([
    [[], null, null],
    [[0], 0, 0],
    [[-1, 2, 2], 1, 2],
    [[-1, 0, 3, 3], 1.25, 1.5],
  ])('gives %j the mean %s and the median %s', (answers, mean, median) => {
    expect(present(answers)).toMatchObject({ mean, median });
  });

  it('takes only whole numbers in its range', () => {
    expect(scale.parse(poll, -0)).toBe(0);
    for (const answer of [-2, 4, 1.5, '1', [1], true]) expect(() => scale.parse(poll, answer)).toThrow('from -1 to 3');
  });
});
