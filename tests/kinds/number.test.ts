import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { definePoll, redefinePoll } from '../../model/editing/definition.ts';
import { number } from '../../model/kinds/number.ts';
import { createRoom } from '../support/api.ts';
import { useApp } from '../support/app.ts';
import { votersIn } from '../support/sockets.ts';

const define = (fields = {}) => definePoll({ kind: 'number', title: 'How many?', ...fields });

/** The results while open, after `retracted` came and went, and once closed. */
function tally(answers: number[], fields = {}, retracted: number[] = []) {
  const poll = define(fields);
  const counters = {};
  const add = (answer, times) => {
    for (const [key, amount] of number.count(poll, answer)) counters[key] = (counters[key] ?? 0) + times * amount;
  };
  for (const answer of [...retracted, ...answers]) add(answer, 1);
  for (const answer of retracted) add(answer, -1);
  const live = number.present(poll, counters);
  const ballots = answers.map((answer) => ({ answer, ballots: 1 }));
  return { counters, live, closed: { ...live, ...number.conclude(poll, ballots) } };
}

const rows = ({ histogram }) => histogram.map(({ from, to, count }) => [from, to, count]);
const series = (length, at) => Array.from({ length }, (_, index) => at(index));

describe('a number’s results', () => {
  const anyNumber = fc.oneof(
    fc.double({ noNaN: true, noDefaultInfinity: true }).map((value) => value + 0),
    fc.integer({ min: -1200, max: 2300 }),
    fc.integer({ min: -11_000, max: 11_000 }).map((hundredths) => hundredths / 100),
  );
  const crowd = fc.oneof(
    fc.array(anyNumber, { minLength: 1, maxLength: 30 }),
    fc
      .tuple(
        fc.constantFrom(-100, 0, 100, 1900, 2100, 1e15),
        fc.array(fc.integer({ min: -15, max: 15 }), { minLength: 1 }),
      )
      .map(([middle, offsets]) => offsets.map((offset) => middle + offset)),
  );

  it('equal a plain recount, open and closed, whatever is sent and taken back', () => {
    const property = fc.property(crowd, fc.array(anyNumber), fc.boolean(), fc.boolean(), (answers, gone, low, high) => {
      const sorted = [...answers].sort((a, b) => a - b);
      const [min, max] = [low ? sorted[0] : null, high && sorted.at(-1) > sorted[0] ? sorted.at(-1) : null];
      const retracted = gone.filter((answer) => answer >= (min ?? answer) && answer <= (max ?? answer));
      const { counters, live, closed } = tally(answers, { min, max }, retracted);
      for (const [key, amount] of Object.entries(counters)) {
        expect([key, Number.isSafeInteger(amount)]).toEqual([expect.stringMatching(/^[\w-]+$/), true]);
      }

      for (const { histogram } of [live, closed]) {
        expect(histogram.length).toBeLessThanOrEqual(14);
        const recount = histogram.map(({ from, to }, index) => {
          const holds = (answer) => answer >= from && (answer < to || (answer === to && !histogram[index + 1]));
          expect(from).toBe(histogram[index - 1]?.to ?? from);
          expect(Number.isFinite(from) && Number.isFinite(to) && from < to).toBe(true);
          return answers.filter(holds).length;
        });
        expect(histogram.map(({ count }) => count)).toEqual(recount);
        expect(recount.reduce((sum, count) => sum + count)).toBe(answers.length);
      }
      const near = (value, wanted, size) => expect(Math.abs(value - wanted)).toBeLessThanOrEqual(size * 1e-13 + 1e-320);
      const [a, b] = [sorted[(sorted.length - 1) >> 1], sorted[sorted.length >> 1]];
      near(closed.median, a / 2 + b / 2, Math.max(Math.abs(a), Math.abs(b)));
      const half = answers.reduce((sum, answer) => sum + answer / 2 / answers.length, 0);
      near(live.mean / 2, half, Math.max(...answers.map(Math.abs)));
    });
    fc.assert(property, { seed: 1969, numRuns: 600 });
  });

  it('are empty without answers', () => {
    expect(tally([], {}, [7]).closed).toMatchObject({ mean: null, median: null, histogram: [] });
  });

  it('have an exact mean, also after a huge answer is taken back', () => {
    expect(tally([0.1, 0.2], {}, [1e300]).closed).toMatchObject({ mean: 0.15, median: 0.15 });
  });

  it.each([{}, { min: 0, max: 1e12 }])('give one wild answer a bin of its own, with %j', (fields) => {
    const answers = series(40, (index) => 100 + index * 5);
    for (const state of ['live', 'closed']) {
      const [calm, wild] = [tally(answers, fields)[state], tally([...answers, 9e11], fields)[state]];
      expect(calm.histogram).toHaveLength(10);
      expect(rows(wild)).toEqual([...rows(calm), [300, expect.any(Number), 1]]);
      expect(wild.outliers).toEqual({ below: 0, above: 1 });
    }
  });

  it('do so too among three voters, and where all the others agree', () => {
    expect(rows(tally([10, 11, 1e9]).closed)).toEqual([
      [10, 11, 1],
      [11, 12, 1],
      [12, 1e9, 1],
    ]);
    expect(rows(tally([-1e9, 7, 7, 7, 7]).closed)).toEqual([
      [-1e9, 7, 1],
      [7, 8, 4],
    ]);
  });

  it('tell years apart while open', () => {
    const { live } = tally([1965, 1968, 1969, 1969, 1972]);
    expect(live.median).toBe(1969);
    expect(live.histogram).toContainEqual({ from: 1969, to: 1970, count: 2 });
  });

  it('need no more counters for ten times as many different answers', () => {
    const keys = (voters, at) => Object.keys(tally(series(voters, at)).counters).length;
    const spread = (index) => 100 + ((index * Math.PI * 7) % 900);
    expect(keys(20_000, spread)).toBe(keys(2000, spread));
    expect(keys(20_000, (index) => (-1.07) ** (index - 10_000))).toBeLessThan(3000);
  });

  it.each([
    [0.1, 0.2, [0.3, -0.1], [0.1 + 0.2, -0.10001]],
    [0.3, 0.1, [0.2, 0.4], [0.19999999999999, 0.41]],
    [1.1, 0.1, [1, 1.2], [1.2000000001]],
    [0, null, [0], [1e-300]],
    [1e308, 1e308, [0, Number.MAX_VALUE], [-1]],
  ])('count %d ± %s as right up to the very edge', (correct, tolerance, right, wrong) => {
    expect(tally(right, { correct, tolerance }).live.right).toBe(right.length);
    expect(tally(wrong, { correct, tolerance }).live.right).toBe(0);
  });
});

describe('a number poll', () => {
  it('takes only finite numbers in its range', () => {
    const poll = define({ min: -1.5, max: 3 });
    expect([-0, -1.5, 3].map((answer) => number.parse(poll, answer))).toEqual([0, -1.5, 3]);
    for (const answer of [-1.51, 3.01, '1', [1], true, Number.NaN]) {
      expect(() => number.parse(poll, answer)).toThrow(/^answer: Must be/);
    }
    expect(() => number.parse(define(), Infinity)).toThrow('Must be a number');
  });

  it.each([
    [{ min: 2, max: 2 }, 'max'],
    [{ max: 2, correct: 3 }, 'correct'],
    [{ correct: 3, tolerance: -1 }, 'tolerance'],
    [{ correct: 0, results: 'live' }, 'results'],
  ])('refuses %j', (fields, field) => {
    expect(() => define(fields)).toThrow(`${field}: `);
  });

  it('is hidden and final only with a right answer, also one that is added later', () => {
    const secret = { results: 'after-close', allowChange: false };
    expect(define()).toMatchObject({ results: 'live', allowChange: true, settings: { min: null, correct: null } });
    expect(define({ correct: 0 })).toMatchObject(secret);
    expect(redefinePoll(define(), { correct: 0 })).toMatchObject(secret);
  });
});

describe('on a server', () => {
  const server = useApp();

  it('keeps the right value and the tolerance secret until the close, and scores a correction again', async () => {
    const room = await createRoom(server.url);
    const poll = await room.open({ kind: 'number', correct: 4321.5, tolerance: 0.375, speedPoints: 0 });
    const voters = await votersIn(room, 3);
    await Promise.all([4321.875, 4322, 1e20].map((answer, index) => voters[index].vote(poll, answer)));
    const edit = (changes) => room.send('PATCH', `/polls/${poll.id}`, changes);
    await edit({ tolerance: 0.4375 });
    const [late] = await votersIn(room, 1);
    expect(JSON.stringify(late.snapshot)).toContain(poll.id);
    expect(JSON.stringify(late.snapshot)).not.toMatch(/4321\.|\.4?375|tolerance|histogram/);

    const scores = async () => (await room.send('GET', '/leaderboard')).leaderboard.leaders.map(({ score }) => score);
    await room.act(poll, 'close');
    expect(await room.results(poll)).toMatchObject({ right: 1, median: 4322 });
    expect(await scores()).toEqual([500, 0, 0]);

    await edit({ correct: 4322 });
    expect(await room.results(poll)).toMatchObject({ right: 2, median: 4322 });
    expect(await scores()).toEqual([500, 500, 0]);
    expect(await room.audit(poll)).toMatchObject({ ok: true, ballots: 3 });
    const exported = await fetch(`${room.url}/api/rooms/${room.code}/export?format=csv`, {
      headers: { authorization: `Bearer ${room.hostKey}` },
    });
    expect(await exported.text()).toMatch(/"median",,,4322,[\s\S]*"right answers",,,2,/);
    await expect(edit({ correct: null })).rejects.toThrow(/People have voted/);
  });
});
