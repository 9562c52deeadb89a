import type { PollDoc, PollState, RoomDoc } from '../../model/documents.ts';
import { loadPollState, selfContainedState } from '../rooms/polls/poll-state.ts';
import { Batcher } from '../runtime/batcher.ts';
import { type ChangeListener, type StoredChange, watchChanges } from '../storage/change-stream.ts';
import type { Store } from '../storage/store.ts';

/** A whole, versioned state, so that hearing it twice or late does no harm. Null means deleted. */
export type RoomNews =
  | { of: 'poll'; id: string; state: PollState | null; committedAt?: number }
  | { of: 'room'; id: string; doc: RoomDoc | null };

/** Of a webhook delivery it says only that there is one to send. */
export type News = RoomNews | { of: 'delivery' };

export interface NewsListener {
  /** News may have been missed, and from now on none will be: read again what is needed. */
  resumed(): void;
  heard(news: News): void;
}

/** Turns the change stream into news, until `signal` aborts. Rejects as soon as any may have been lost. */
export async function watchNews(
  store: Store,
  listener: NewsListener & Pick<ChangeListener, 'alive'>,
  signal: AbortSignal,
): Promise<void> {
  const failure = new AbortController();
  const ended = AbortSignal.any([signal, failure.signal]);
  const listings = new Batcher<{ doc: PollDoc; committedAt?: number }, undefined>({
    async run(id, changes) {
      const state = await loadPollState(store, changes.at(-1)?.doc as PollDoc);
      if (state && !ended.aborted) listener.heard({ of: 'poll', id, state, committedAt: changes[0]?.committedAt });
      return [];
    },
  });

  function pollChanged(id: string, doc: PollDoc | null, committedAt?: number): void {
    const state = doc && selfContainedState(doc);
    if (doc && !state) listings.add(id, { doc, committedAt }).catch((error) => failure.abort(error));
    else listener.heard({ of: 'poll', id, state: state ?? null, committedAt });
  }

  const changed = (change: StoredChange): void =>
    change.of === 'poll' ? pollChanged(change.id, change.doc, change.committedAt) : listener.heard(change);

  await watchChanges(store, { opened: () => listener.resumed(), alive: () => listener.alive(), changed }, ended);
  failure.signal.throwIfAborted();
}
