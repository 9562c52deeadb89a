import { describe, expect, it } from 'vitest';
import { disagreements } from '../../tools/bench/load/ledger.ts';
import { onSchedule } from '../../tools/bench/load/pace.ts';
import {
  delaysUntilShown,
  inOrderOfAcknowledgement,
  percentile,
  summarize,
} from '../../tools/bench/measure/statistics.ts';
import { atLeast, atMost } from '../../tools/bench/measure/target.ts';

describe('statistics', () => {
  it('takes percentiles by nearest rank, in numeric order', () => {
    const values = Array.from({ length: 200 }, (_, index) => 200 - index);
    expect([0, 50, 99, 100].map((percent) => percentile(values, percent))).toEqual([1, 100, 198, 200]);
    expect(percentile([7], 99)).toBe(7);
  });

  it('gives the median of runs with their spread', () => {
    expect(summarize([100, 9, 20])).toEqual({ median: 20, min: 9, max: 100, runs: [100, 9, 20] });
    expect(summarize([4, 1, 2, 9]).median).toBe(3);
  });

  it('gives no figure for nothing', () => {
    expect(() => percentile([], 50)).toThrow('Nothing was measured');
  });

  it('times each vote until the first results that count it', () => {
    const sightings = [
      { at: 5, voters: 0 },
      { at: 30, voters: 2 },
      { at: 90, voters: 3 },
    ];
    expect(delaysUntilShown([0, 10, 20], sightings)).toEqual([30, 20, 70]);
    expect(() => delaysUntilShown([0, 10, 20, 30], sightings)).toThrow('never showed vote 4');
  });

  it('gives a vote that was overtaken through another process its whole wait', () => {
    const { dueTimes } = inOrderOfAcknowledgement([
      { dueTimes: [0], latencies: [80] },
      { dueTimes: [10, 20], latencies: [15, 5] },
    ]);
    const sightings = [
      { at: 30, voters: 2 },
      { at: 90, voters: 3 },
    ];
    expect(delaysUntilShown(dueTimes, sightings)).toEqual([20, 10, 90]);
  });

  it('judges a target only on a figure that was measured', () => {
    const targets = [atLeast('', 3, 3), atLeast('', 2.9, 3), atMost('', 2.1, 2), atMost('', Number.NaN, 2)];
    expect(targets.map(({ met }) => met)).toEqual([true, false, false, null]);
  });

  it('counts latency from when a vote was due, even if the load generator sends it late', async () => {
    const { latencies } = await onSchedule(2, 20, async (index) => {
      if (index === 0) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 60);
    });
    expect(latencies[1]).toBeGreaterThan(45);
  });
});

describe('the closing audit', () => {
  const told = [{ answer: ['a'] }, { answer: ['a'] }, { answer: ['b'] }];
  const results = (a, b) => ({ kind: 'choice', voters: a + b, counts: { a, b } });

  it('passes when all agree', () => {
    expect(disagreements(told, { ok: true, ballots: 3 }, results(2, 1))).toEqual([]);
  });

  it('finds a lost vote, a lost change, and a tally that is off', () => {
    expect(disagreements(told, { ok: true, ballots: 2 }, results(1, 1))).toContain('ballots: 2 stored, 3 acknowledged');
    expect(disagreements(told, { ok: true, ballots: 3 }, results(1, 2))).toContain('a: 1 stored, 2 acknowledged');
    expect(disagreements(told, { ok: false, ballots: 3 }, results(2, 1))).toHaveLength(1);
  });

  it("checks a board's leading items", () => {
    const board = { kind: 'board', voters: 1, items: [{ id: 'q', text: 'Why?', votes: 2 }] };
    expect(disagreements([{ item: 'q', answer: true }], { ok: true, ballots: 1 }, board)).toEqual([
      'q: 2 stored, 1 acknowledged',
    ]);
  });
});
