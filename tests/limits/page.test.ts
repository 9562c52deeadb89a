import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { IMPORT_LIMITS, LIMITS } from '../../model/index.ts';
import { SERVER_LIMITS } from '../../server/api/limits/server-limits.ts';
import { MAX_QUEUED_IN_ALL } from '../../server/rooms/commit-queue.ts';
import { MAX_QUEUE, TIME_LIMIT_MS } from '../../server/runtime/batcher.ts';

const UNITS = { KiB: 2 ** 10, MiB: 2 ** 20 };

it("states every limit, with the code's number", () => {
  const rows = readFileSync('docs/operator/limits.md', 'utf8').matchAll(/^\| `(\w+)` +\| ([\d,]+) (\w*)/gm);
  const stated = [...rows].map(([, name, number, unit]) => [
    name,
    Number(number.replaceAll(',', '')) * (UNITS[unit] ?? 1),
  ]);
  const queues = { queuedPerPoll: MAX_QUEUE, queued: MAX_QUEUED_IN_ALL, queueSeconds: TIME_LIMIT_MS / 1000 };
  expect(Object.fromEntries(stated)).toEqual({ ...LIMITS, ...IMPORT_LIMITS, ...SERVER_LIMITS, ...queues });
});
