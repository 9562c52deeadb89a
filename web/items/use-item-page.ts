import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { Item, ItemPage, ItemQuery, ItemResults, Poll, ResultsBase, RoomClient } from 'tallyroom-client';
import { useStaged } from '../charts/stage.ts';
import type { Paging } from '../parts/pager.tsx';

export type Sort = NonNullable<ItemQuery['sort']>;

/** A fetched page is not live, so it is fetched again when the poll changes: at most this often. */
const REFRESH_MS = { stage: 1000, phone: 4000 };

const pinnedFirst = (a: Item, b: Item): number => Number(b.pinned) - Number(a.pinned);

/** As the server lists them. */
const COMPARE: Record<Sort, (a: Item, b: Item) => number> = {
  votes: (a, b) => pinnedFirst(a, b) || (b.votes ?? 0) - (a.votes ?? 0) || a.order - b.order,
  time: (a, b) => b.order - a.order,
};

interface ItemSource {
  poll: Poll;
  results: Partial<ResultsBase & ItemResults> | undefined;
  list: RoomClient['list'] | undefined;
  sort: Sort;
  /** The order of the items in `results`, if it is not `sort`. */
  leadingSort?: Sort;
  size: number;
}

export interface ItemPaging extends Paging {
  /** Undefined while the page is on its way. */
  items: Item[] | undefined;
}

/** Walks on from the last page whose start is known. */
async function fetchPage(
  fetchAfter: (after: string | undefined) => Promise<ItemPage>,
  starts: Array<string | undefined>,
  page: number,
): Promise<ItemPage> {
  for (let at = Math.min(page, starts.length - 1); ; at++) {
    const found = await fetchAfter(starts[at]);
    if (found.next) starts[at + 1] = found.next;
    if (at === page || !found.next) return found;
  }
}

/** One page of a poll's items: from its live results where they reach, and otherwise from the server. */
export function useItemPage({ poll, results, list, sort, leadingSort = sort, size }: ItemSource): ItemPaging {
  const leading = results?.items ?? [];
  const total = (list && results?.total) || leading.length;
  const complete = total <= leading.length;
  const pages = Math.max(1, Math.ceil(total / size));
  const [wanted, turnTo] = useState(0);
  const page = Math.min(wanted, pages - 1);
  const pinned = leading.filter((item) => item.pinned);
  // A pinned item is among the leading ones however old it is, so by time only the others are surely the newest.
  const reach = sort === 'time' ? leading.length - pinned.length : leading.length;
  const live = complete || (sort === leadingSort && (page + 1) * size <= reach);

  const query = `${sort}:${size}:${page}`;
  const [fetched, setFetched] = useState<ItemPage & { query: string }>();
  const starts = useMemo(() => [undefined], [sort, size, page === 0]);
  const version = useRef(results?.version);
  version.current = results?.version;
  const pace = useStaged() ? REFRESH_MS.stage : REFRESH_MS.phone;

  useEffect(() => {
    if (live || !list) return;
    let timer: ReturnType<typeof setTimeout>;
    let stopped = false;
    let seen: number | undefined;
    const refresh = async (): Promise<void> => {
      const asked = version.current;
      const fetchAfter = (after?: string): Promise<ItemPage> => list(poll.id, { sort, limit: size, after });
      // A failure leaves `seen` as it was, so the next round tries again.
      const found = asked === seen ? undefined : await fetchPage(fetchAfter, starts, page).catch(() => undefined);
      if (stopped) return;
      if (found) {
        seen = asked;
        setFetched({ ...found, query });
      }
      timer = setTimeout(refresh, pace);
    };
    void refresh();
    return () => {
      stopped = true;
      clearTimeout(timer);
      setFetched(undefined);
    };
  }, [live, query, poll.id]);

  // When a live page outgrows the results, it stays up until its fetched form arrives.
  const shown = useRef<{ query: string; items: Item[] | undefined }>(undefined);
  const held = !live && fetched?.query === query ? fetched : undefined;
  const freshest = (item: Item): Item => leading.find(({ id }) => id === item.id) ?? item;
  const ordered = [...leading].sort(COMPARE[sort]);
  if (complete) ordered.sort(pinnedFirst);
  const listed = live
    ? ordered.slice(page * size, (page + 1) * size)
    : (held ?? (shown.current?.query === query ? shown.current : undefined))?.items?.map(freshest);
  shown.current = { query, items: listed };
  const pinnedOnTop = listed && sort === 'time' && page === 0 && !complete;
  const items = pinnedOnTop ? [...pinned, ...listed.filter((item) => !item.pinned)] : listed;
  return { items, page, pages, hasNext: page + 1 < pages, turnTo };
}
