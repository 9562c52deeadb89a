import type { JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { ballotOf, resultsOf } from 'tallyroom-client';
import { Elsewhere } from '../../answering/elsewhere.tsx';
import { Hint } from '../../answering/hint.tsx';
import { formOutcome, OutcomeLine } from '../../answering/outcome.tsx';
import { Placeholder } from '../../charts/placeholder.tsx';
import { useTranslator } from '../../i18n/translator.ts';
import { useItemPage } from '../../items/use-item-page.ts';
import { Icon } from '../../parts/icon.tsx';
import { lazy } from '../../parts/lazy.tsx';
import { Pager } from '../../parts/pager.tsx';
import { Segments } from '../../parts/segments.tsx';
import { AIM_MS, useSettled } from '../../parts/use-settled.ts';
import type { FormProps } from '../kind-view.ts';
import { BoardRow } from './board-row.tsx';
import { SubmitForm } from './submit-form.tsx';
import { useBoardOrder } from './use-board-order.ts';

const PAGE_SIZE = 25;
/** A board with more items than this gets a search box. */
const SHORT = 10;

const BoardSearch = lazy(
  () => import('./finding.tsx'),
  'BoardSearch',
  () => <div class="board-search" />,
);

export function BoardForm({ poll, voter }: FormProps<'board'>): JSX.Element {
  const t = useTranslator();
  const { state, client } = voter;
  const results = resultsOf(state, poll);
  const [chosenSort, setSort] = useState<'byVotes' | 'byTime'>();
  // Votes that are revealed by the voter's own upvote must not reorder the list, so the first order stands.
  const [firstSort] = useState<'byVotes' | 'byTime'>(poll.results === 'live' || results?.kind ? 'byVotes' : 'byTime');
  const sorts = results?.kind ? (['byVotes', 'byTime'] as const) : (['byTime'] as const);
  const order = results?.kind ? (chosenSort ?? firstSort) : 'byTime';
  const sort = order === 'byVotes' ? 'votes' : 'time';
  const leadingSort = results?.kind ? 'votes' : 'time';
  const { items = [], ...paging } = useItemPage({
    poll,
    results,
    list: client.list,
    sort,
    leadingSort,
    size: PAGE_SIZE,
  });

  const own = state.items[poll.id]?.own ?? [];
  const leading = results?.items ?? [];
  const known = new Map([...items, ...leading, ...own].map((item) => [item.id, item]));
  const pinned = leading.filter((item) => item.pinned);
  const top = useRef<HTMLDivElement>(null);
  const listing = { sort, page: paging.page, size: PAGE_SIZE, items, pinned, own, top } as const;
  const { ids, stale, moving, settle } = useBoardOrder(listing);

  const [lastVoted, setLastVoted] = useState<string>();
  const ballot = lastVoted === undefined ? undefined : ballotOf(state, poll, lastVoted);
  const shared = poll.moderation !== 'private';

  const total = results?.total ?? 0;
  const [searching, setSearching] = useState(false);
  const searchable = shared && (searching || total > SHORT);
  const [shifts, setShifts] = useState(0);
  const layout = `${shifts} ${searchable} ${searching}`;
  const shifted = layout !== useSettled(layout, AIM_MS);
  const form = { poll, voter, onVote: setLastVoted };
  const listed = !searchable || !searching;

  function turnTo(page: number): void {
    paging.turnTo(page);
    top.current?.scrollIntoView({ block: 'nearest' });
  }

  return (
    <div class="answer-form">
      {poll.status === 'open' && poll.audienceItems && (
        <SubmitForm {...form} hasOthers={shared && total > 0} onMove={() => setShifts((count) => count + 1)} />
      )}
      {shared && (
        <div>
          {poll.audienceItems && <b>{t('questions', { n: total })}</b>}
          {poll.status === 'open' && <Hint what="upvote" poll={poll} />}
        </div>
      )}
      {/* Each upvote is a ballot of its own, so the rest of the board works here too. */}
      {state.elsewhere.includes(poll.id) && <Elsewhere what="answer" />}
      {shared && (
        <div class="board-controls" ref={top}>
          <Segments
            names={sorts}
            chosen={order}
            onChoose={(name) => {
              setSort(name);
              paging.turnTo(0);
              settle();
            }}
          />
          <button
            type="button"
            class={`button small ${stale && listed ? 'primary' : ''}`}
            aria-disabled={!stale || !listed}
            onClick={settle}
          >
            <Icon name="refresh" />
            {t('refresh')}
          </button>
        </div>
      )}
      {searchable && <BoardSearch {...form} sort={sort} onActive={setSearching} />}
      <ul class="item-list" tabIndex={-1} hidden={!listed}>
        {ids.map((id) => (
          <BoardRow
            key={id}
            poll={poll}
            voter={voter}
            item={known.get(id)}
            own={own.some((item) => item.id === id)}
            moving={moving || shifted}
            onVote={() => setLastVoted(id)}
          />
        ))}
      </ul>
      {shared && ids.length === 0 && paging.pages === 1 && <Placeholder />}
      <div class="ballot-bar" data-idle={!ballot && paging.page === 0}>
        <OutcomeLine outcome={formOutcome(t, ballot)} />
        {listed && paging.pages !== 1 && <Pager {...paging} turnTo={turnTo} />}
      </div>
    </div>
  );
}
