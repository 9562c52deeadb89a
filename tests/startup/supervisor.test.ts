import { describe, expect, it, vi } from 'vitest';
import { startChild } from '../../server/main/embedded/child.ts';
import { supervise } from '../../server/main/embedded/supervisor.ts';

const crashing = () => startChild('sh', ['-c', 'exit 14'], {});
const report = () => {};

describe('a mongod that cannot be kept running', () => {
  it('is given up after three restarts', async () => {
    const restart = vi.fn(crashing);
    const { lost } = supervise(await crashing(), { restart, report });
    expect((await lost).message).toMatch(/keeps stopping \(exit code 14\)/);
    expect(restart).toHaveBeenCalledTimes(3);
  });

  it('is given up, with the reason, when a restart fails', async () => {
    const { lost } = supervise(await crashing(), { restart: () => Promise.reject(new Error('disk full')), report });
    expect((await lost).message).toBe('disk full');
  });
});
