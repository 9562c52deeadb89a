import fc from 'fast-check';
import { expect, it } from 'vitest';
import { ItemTable, MAX_PAGE, MAX_RECENT, packEntries, unpackEntries } from '../../model/voting/item-table.ts';

const STATES = ['visible', 'visible', 'pending', 'hidden', 'private'];

/** A table beside a plain map that gets the same changes. */
function pair() {
  const truth = new Map();
  const known = new Set();
  let table = new ItemTable([], new Map());
  let [pageIds, version] = [0, 0];

  /** Returns how many entries were written. */
  function apply(numbers: number[], deletes = (_n: number) => false) {
    version++;
    const entryFor = (n: number) => {
      const [votes, state, pinned] = [(n * version) % 7, STATES[(n + version) % 5], (n + version) % 97 === 0];
      return { id: `i${n}`, order: n, createdAt: n, version, votes, state, pinned, answered: n < 9, marked: n > 99 };
    };
    const changes = new Map(numbers.map((n) => [`i${n}`, deletes(n) ? null : entryFor(n)]));
    for (const [id, entry] of changes) entry ? truth.set(id, entry) : truth.delete(id);
    const { pages, recent } = table.with(changes, truth.size, () => `p${pageIds++}`);
    const fresh = pages.filter(({ id }) => !known.has(id) && known.add(id));
    // As they would come back from the database.
    const stored = (page) =>
      fresh.includes(page) ? { ...page, entries: unpackEntries(packEntries(page.entries)) } : page;
    table = new ItemTable(pages.map(stored), unpackEntries(packEntries(recent)));
    return fresh.reduce((sum, { entries }) => sum + entries.size, 0);
  }
  return { truth, apply, table: () => table };
}

const range = (from: number, count: number, step = 1, wrap = 1e9) =>
  Array.from({ length: count }, (_, index) => (from + index * step) % wrap);

it("always gives each item's latest entry, in any order, whatever was changed or deleted", () => {
  const batch = fc.record({
    from: fc.nat(3000),
    count: fc.oneof(fc.nat(60), fc.nat(3000)),
    deleteEach: fc.constantFrom(1, 2, 7, 1e9),
  });
  const property = fc.property(fc.array(batch, { minLength: 10, maxLength: 25 }), (batches) => {
    const { truth, apply, table } = pair();
    for (const { from, count, deleteEach } of batches) apply(range(from, count), (n) => (n + 1) % deleteEach === 0);

    const all = [...truth.values()].sort((a, b) => a.order - b.order);
    const json = (entries) => JSON.stringify(entries);
    const byOrder = (entries) => json(entries.sort((a, b) => a.order - b.order));
    expect(byOrder(table().all())).toBe(json(all));
    expect(json(table().pick(range(0, 6000).map((n) => `i${n}`)))).toBe(json(all));
    expect(byOrder(table().filter(({ version }) => version > 8))).toBe(json(all.filter(({ version }) => version > 8)));
    const visible = all.filter(({ state }) => state === 'visible');
    const expected = {
      oldest: visible,
      time: visible.toReversed(),
      votes: visible.toSorted((a, b) => b.pinned - a.pinned || b.votes - a.votes),
    };
    for (const [sort, entries] of Object.entries(expected)) {
      const first = table().list({ states: ['visible'], sort, limit: 100 });
      const second = table().list({ states: ['visible'], sort, limit: 100, after: first.at(-1) });
      expect([...first, ...second]).toEqual(entries.slice(0, 200));
    }
  });
  fc.assert(property, { seed: 13, numRuns: 15 });
});

it('writes about as much for scattered votes on 100,000 items as on 1,000, and its log stays bounded', () => {
  const [small, large] = [1000, 100_000].map((items) => {
    const { apply, table } = pair();
    apply(range(0, items));
    const written = range(0, 1500).map((turn) => apply(range(turn * 100 * 7919, 100, 7919, items)));
    const { pages, recent } = table();
    expect(recent.size).toBeLessThanOrEqual(MAX_RECENT);
    expect(Math.max(...written)).toBeLessThanOrEqual(2 * MAX_PAGE);
    expect(pages.reduce((sum, { entries }) => sum + entries.size, 0)).toBeLessThanOrEqual(2 * (items + MAX_PAGE));
    return written.reduce((sum, entries) => sum + entries);
  });
  expect(large / small).toBeLessThan(1.5);
});
