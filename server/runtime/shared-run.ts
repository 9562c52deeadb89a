import { Batcher, MAX_QUEUE } from './batcher.ts';

/** Lets many callers share one run of `work`. Each gets a run that starts after its call, so none sees stale data. */
export function sharedRun(work: () => Promise<void>): () => Promise<void> {
  const batcher = new Batcher<undefined, undefined>({
    maxBatch: MAX_QUEUE,
    async run(_key, callers) {
      await work();
      return callers;
    },
  });
  return () => batcher.add('', undefined);
}
