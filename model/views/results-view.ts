import type { ItemDoc, PollState } from '../documents.ts';
import type { Item, ItemResults } from '../items.ts';
import { hasBallotPerItem, kindOf } from '../kinds/index.ts';
import type { HiddenResults, Results } from '../results.ts';
import { itemView } from './item-view.ts';
import { seesItems, seesResults, shownStates, type Viewer } from './visibility.ts';

function listed({ poll }: PollState, items: ItemDoc[], viewer: Viewer): Item[] {
  return seesItems(poll, viewer) ? items.map((item) => itemView(poll, item, viewer)) : [];
}

function total({ poll }: PollState, viewer: Viewer): number {
  return seesItems(poll, viewer) ? shownStates(viewer).reduce((sum, state) => sum + poll.itemCounts[state], 0) : 0;
}

function itemResults(state: PollState, viewer: Viewer): ItemResults {
  const { pending, hidden } = state.poll.itemCounts;
  return {
    items: listed(state, (viewer === 'host' && state.withPrivate) || state.leading, viewer),
    total: total(state, viewer),
    moderation: viewer === 'host' ? { pending, hidden, queue: listed(state, state.queue, viewer) } : undefined,
  };
}

export function resultsView(state: PollState, viewer: Viewer): Results {
  const { poll } = state;
  const kind = kindOf(poll);
  const base: HiddenResults = { poll: poll._id, version: poll.version, voters: poll.voters };
  if (!seesResults(poll, viewer)) {
    return hasBallotPerItem(poll)
      ? { ...base, items: listed(state, state.newest, viewer), total: total(state, viewer) }
      : base;
  }
  return {
    ...base,
    kind: poll.kind,
    ...kind.present?.(poll, poll.counters),
    ...poll.conclusion,
    ...(kind.items && itemResults(state, viewer)),
  } as Results;
}
