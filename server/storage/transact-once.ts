import type { Scope } from './collections.ts';
import type { Store } from './store.ts';

/** Tries a transaction once. Gives undefined if it surely did not commit, and rejects if it may have. */
export async function transactOnce<Result>(
  store: Pick<Store, 'transact'>,
  work: (tx: Scope) => Promise<Result>,
): Promise<Result | undefined> {
  let tried = false;
  let committing = false;
  try {
    return await store.transact(async (tx) => {
      committing = false;
      // The driver starts over only when the attempt before is known to have failed.
      if (tried) throw new Error('The one attempt failed');
      tried = true;
      const result = await work(tx);
      committing = true;
      return result;
    });
  } catch (error) {
    if (committing) throw error;
    return undefined;
  }
}
