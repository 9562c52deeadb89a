import { setTimeout as sleep } from 'node:timers/promises';

export interface Timings {
  dueTimes: number[];
  /** From when each job was due, so that a late start counts against it. */
  latencies: number[];
}

/** Starts `count` jobs evenly over `ms`, whether or not the earlier ones have finished. */
export async function onSchedule(
  count: number,
  ms: number,
  job: (index: number) => Promise<unknown>,
  start = performance.now(),
): Promise<Timings> {
  const dueTimes = Array.from({ length: count }, (_, index) => start + (index * ms) / count);
  const jobs: Array<Promise<number>> = [];
  let failed = false;
  for (const [index, due] of dueTimes.entries()) {
    while (performance.now() < due) await sleep(due - performance.now());
    if (failed) break;
    const latency = job(index).then(() => performance.now() - due);
    latency.catch(() => {
      failed = true;
    });
    jobs.push(latency);
  }
  return { dueTimes, latencies: await Promise.all(jobs) };
}

/** Works through `inputs`, `width` at a time. */
export async function inParallel<Input>(
  inputs: Iterable<Input>,
  width: number,
  work: (input: Input) => Promise<unknown>,
): Promise<void> {
  // Unlike an array's iterator, a generator is closed for every worker when one of them fails.
  const shared = (function* () {
    yield* inputs;
  })();
  async function worker(): Promise<void> {
    for (const input of shared) await work(input);
  }
  await Promise.all(Array.from({ length: width }, worker));
}
