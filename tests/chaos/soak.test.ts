import { describe, expect, it, onTestFinished } from 'vitest';
import { freePort } from '../../server/main/embedded/ports.ts';
import { ServerNode } from '../../tools/chaos/cluster/server-node.ts';
import { FEWEST_READINGS, judgeHeap, MB, weighEmpty } from '../../tools/chaos/soak/memory.ts';
import { faultsFor, planSoak, SHARES, sparesNoProcess } from '../../tools/chaos/soak/plan.ts';
import { Totals } from '../../tools/chaos/soak/totals.ts';
import { sharedDatabase } from '../support/use-database.ts';

describe("a soak's plan", () => {
  it('has each fault by its share, in an order that follows the seed', () => {
    const plan = planSoak(100, 1);
    const counts = Object.keys(SHARES).map((name) => plan.filter((fault) => fault === name).length);
    expect(counts).toEqual(Object.values(SHARES));
    expect(planSoak(100, 1)).toEqual(plan);
    expect(planSoak(100, 2)).not.toEqual(plan);
  });

  it('takes every fault once before any comes twice', () => {
    const names = Object.keys(SHARES);
    expect(planSoak(names.length, 3).toSorted()).toEqual(names.toSorted());
  });

  it.each([100, 1000])('lets a process live through three quarters of %i faults', (count) => {
    expect(planSoak(count, 1).findLastIndex(sparesNoProcess)).toBeLessThan(count / 4);
  });

  it('leaves out only the failovers when the database has one member', () => {
    expect(faultsFor(3).filter((name) => !faultsFor(1).includes(name))).toEqual([
      'primary-stepdown',
      'primary-kill',
      'primary-freeze',
      'formal-primary-kill',
      'record-primary-stepdown',
    ]);
  });

  it('refuses an unknown fault', () => {
    expect(() => planSoak(5, 1, ['flood'])).toThrow('The soak has no fault "flood"');
  });
});

describe("a soak's verdict", () => {
  const heaps = (...megabytes) => megabytes.map((each) => each * MB);

  it('passes a heap that warms up, wobbles and has one peak', () => {
    expect(judgeHeap(heaps(40, 50, 55, 56, 55, 54, 56, 55, 56, 70, 55))).toMatchObject({ grew: false });
  });

  it('fails a run whose heap gains 0.6 MB in each stretch', () => {
    const totals = new Totals();
    totals.heaps.push(...heaps(...Array.from({ length: 11 }, (_, stretch) => 55 + 0.6 * stretch)));
    totals.conclude();
    expect(totals.failures).toContain('The heap grew by more than 3.0 MB');
  });

  it('finds a real process that keeps a megabyte for each request', async () => {
    const leak = `import { subscribe } from 'node:diagnostics_channel';
      const kept = [];
      subscribe('http.server.request.start', () => kept.push(Buffer.alloc(${MB})));`;
    const NODE_OPTIONS = `--import=data:text/javascript,${encodeURIComponent(leak)}`;
    const node = new ServerNode('A', await freePort(), undefined, { MONGODB_URI: sharedDatabase(), NODE_OPTIONS });
    onTestFinished(() => node.end('kill'));
    await node.start();
    const [leaking, quiet] = [[], []];
    while (leaking.length < FEWEST_READINGS) leaking.push(await weighEmpty(node, 0));
    while (quiet.length < FEWEST_READINGS) quiet.push(await node.heap());
    expect([judgeHeap(leaking).grew, judgeHeap(quiet).grew]).toEqual([true, false]);
  });

  it('says so when there are too few readings to judge', () => {
    const totals = new Totals();
    totals.heaps.push(...heaps(50, 50, 50));
    expect(totals.describe(60)).toContain('Not judged: 3 readings');
  });

  it('counts a formal vote once for its member, and fails for a receipt that the record lacks', () => {
    const totals = new Totals();
    const sends = [{ member: 'ann', receipt: {} }, { member: 'ann', receipt: {} }, { member: 'bo' }];
    totals.addFormal({ sends }, [{ message: 'Not in the record', lost: 1 }]);
    expect(totals).toMatchObject({ acknowledged: 1, records: 1, lost: 1, failures: ['Not in the record'] });
  });

  it('counts a retried vote once, and fails for a kind without votes or a refusal without cause', () => {
    const totals = new Totals();
    const vote = { poll: 'p', voter: 'ann', answer: 3, seq: 1 };
    const sends = ['unavailable', 'ok', 'ok', 'invalid'].map((reply) => ({ ...vote, reply }));
    totals.add({ sends, screens: [], closes: [] }, { ballots: [vote], polls: [{ id: 'p', kind: 'scale' }] }, []);
    totals.conclude();
    expect(totals).toMatchObject({ acknowledged: 1, inDoubt: 1, failed: 11 });
    expect(totals.failures[0]).toBe('A tap on scale p was refused as invalid');
  });
});
