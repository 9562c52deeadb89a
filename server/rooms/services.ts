import type { PollDoc } from '../../model/documents.ts';
import type { PollRef } from '../../model/row-ids.ts';
import type { Log } from '../runtime/log.ts';
import type { Metrics } from '../runtime/metrics.ts';
import type { Scope } from '../storage/collections.ts';
import { readPoll } from '../storage/polls.ts';
import type { Turns } from '../storage/redis/turns.ts';
import type { Store } from '../storage/store.ts';

/** What everything that writes needs. */
export interface Services {
  store: Store;
  turns: Turns;
  log: Log;
  metrics: Metrics;
}

/** Runs `change` on a poll in a transaction, in turn with the poll's votes. */
export function changePoll<Result>(
  { store, turns }: Services,
  ref: PollRef,
  change: (tx: Scope, poll: PollDoc) => Promise<Result>,
): Promise<Result> {
  return turns.take(ref.poll, () => store.transact(async (tx) => change(tx, await readPoll(tx, ref))));
}
