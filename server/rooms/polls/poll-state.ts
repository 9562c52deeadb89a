import type { ItemDoc, ItemState, PollDoc, PollState } from '../../../model/documents.ts';
import { hasBallotPerItem, kindOf } from '../../../model/kinds/index.ts';
import { seesResults, shownStates } from '../../../model/visibility.ts';
import type { Scope } from '../../storage/collections.ts';
import { type ItemOrder, listItems, listPinnedThenNewest } from '../../storage/items.ts';
import { readPollsById } from '../../storage/polls.ts';
import type { Store } from '../../storage/store.ts';

const QUEUE_LENGTH = 50;

/** The state of a poll that has no item to list, and so needs no further read. */
export function selfContainedState(poll: PollDoc): PollState | undefined {
  const counts = poll.itemCounts;
  return counts.visible + counts.pending + counts.private === 0
    ? { poll, leading: [], newest: [], queue: [] }
    : undefined;
}

export async function readPollState(snapshot: Scope, id: string): Promise<PollState | undefined> {
  const poll = await readPollsById(snapshot, [id]).then((found) => found.get(id));
  if (!poll) return undefined;
  const rules = kindOf(poll).items;
  if (!rules) return selfContainedState(poll);
  const read = (states: ItemState[], sort: ItemOrder, limit: number): Promise<ItemDoc[]> | ItemDoc[] => {
    if (states.every((state) => poll.itemCounts[state] === 0)) return [];
    return (sort === 'time' ? listPinnedThenNewest : listItems)(snapshot, id, { states, sort, limit });
  };
  const votesAreSecret = hasBallotPerItem(poll) && !seesResults(poll, 'display');
  return {
    poll,
    leading: await read(shownStates('display'), rules.sort, rules.leading),
    withPrivate: poll.itemCounts.private > 0 ? await read(shownStates('host'), rules.sort, rules.leading) : undefined,
    newest: votesAreSecret ? await read(shownStates('display'), 'time', rules.leading) : [],
    queue: await read(['pending'], 'oldest', QUEUE_LENGTH),
  };
}

/** The poll's state at this version or a later one. Undefined if it has since been deleted. */
export async function loadPollState(store: Store, poll: PollDoc): Promise<PollState | undefined> {
  const state = selfContainedState(poll) ?? (await store.snapshot((snapshot) => readPollState(snapshot, poll._id)));
  // A primary that has just taken over may not yet know how far the majority has got.
  if (state && state.poll.version < poll.version) throw new Error(`The snapshot of poll ${poll._id} is behind`);
  return state;
}
