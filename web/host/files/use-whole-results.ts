import {
  type HostClient,
  type Item,
  type ItemResults,
  LIMITS,
  type Results,
  type ShownResults,
} from 'tallyroom-client';
import { useHost } from '../host-context.ts';
import { useFetched } from '../ui/use-fetched.ts';

export interface WholeResults {
  /** By poll id. Until the rest has arrived, a poll has only its leading items. */
  results: Record<string, Results | undefined>;
  loading: boolean;
}

/** Whether a poll has more items than these results hold. */
export function isCut(results: Results | undefined): results is ShownResults & ItemResults {
  return results?.kind !== undefined && 'total' in results && results.total > results.items.length;
}

async function allItems(client: HostClient, poll: string): Promise<Item[]> {
  // By id, since an upvote can move an item from one page to the next meanwhile.
  const items = new Map<string, Item>();
  let after: string | undefined;
  do {
    const page = await client.listItems(poll, { after, limit: LIMITS.pageSize });
    for (const item of page.items) items.set(item.id, item);
    after = page.next ?? undefined;
  } while (after);
  return [...items.values()].sort((a, b) => Number(b.pinned) - Number(a.pinned));
}

/** The room's results with every word, answer and question, where the socket brings only the leading ones. */
export function useWholeResults(): WholeResults {
  const { client, state } = useHost();
  const cut = Object.values(state.results).filter(isCut);
  const { value, error } = useFetched(
    () => Promise.all(cut.map(async (each) => [each.poll, { ...each, items: await allItems(client, each.poll) }])),
    cut.map(({ poll }) => poll).join(),
    cut.map(({ version }) => version).join(),
  );
  return {
    results: { ...state.results, ...Object.fromEntries(value ?? []) },
    loading: cut.length > 0 && !value && !error,
  };
}
