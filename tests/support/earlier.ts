import { vi } from 'vitest';
import { DatabaseClock } from '../../server/storage/clock.ts';

/** Runs `work` with the clocks of this process's apps set back, so that voters can have come a while ago. */
export async function minutesAgo<Result>(minutes: number, work: () => Promise<Result>): Promise<Result> {
  const moment = Date.now() - minutes * 60_000;
  const clock = vi.spyOn(DatabaseClock.prototype, 'now').mockReturnValue(moment);
  try {
    return await work();
  } finally {
    clock.mockRestore();
  }
}
