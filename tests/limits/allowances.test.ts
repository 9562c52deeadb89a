import { expect, it, onTestFinished, vi } from 'vitest';
import { bucketsByVoter } from '../../server/api/limits/allowances.ts';

it('forgets the voters whose allowance is whole again, and none who has used some of it', () => {
  vi.useFakeTimers({ toFake: ['performance'] });
  onTestFinished(() => void vi.useRealTimers());
  const buckets = bucketsByVoter(10, 1);
  for (let voter = 0; voter < 1000; voter++) buckets.memo(`voter ${voter}`).take();
  buckets.memo('greedy').take(10);
  expect(buckets.size).toBe(1001);

  vi.advanceTimersByTime(2000);
  buckets.memo('newcomer').take();
  expect([...buckets.keys()]).toEqual(['newcomer', 'greedy']);
  expect([3, 2].map((cost) => buckets.memo('greedy').take(cost))).toEqual([false, true]);
});
