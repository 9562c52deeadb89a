import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Item, Results } from 'tallyroom-client';
import { Fit } from '../../charts/fit.tsx';
import { Placeholder } from '../../charts/placeholder.tsx';
import { holdsFirstPage, PAGE_SECONDS, useAutoTurn, useStaged } from '../../charts/stage.ts';
import { useTranslator } from '../../i18n/translator.ts';
import { ItemCard } from '../../items/item-card.tsx';
import { useItemPage } from '../../items/use-item-page.ts';
import { Icon } from '../../parts/icon.tsx';
import { Pager } from '../../parts/pager.tsx';
import type { ChartProps } from '../kind-view.ts';
import { stagedPages } from './staged-pages.ts';

type BoardChartProps = ChartProps<'board', Results<'board'> | undefined>;

const PAGE_SIZE = 10;
const LEADERS_SECONDS = 20;

function Cards({ items }: { items: Item[] }): JSX.Element {
  const t = useTranslator();
  if (items.length === 0) return <Placeholder />;
  return (
    <Fit largest={1.9}>
      <ol class="item-list">
        {items.map((item) => (
          <li key={item.id}>
            <ItemCard item={item}>
              {item.votes !== undefined && (
                <span class="item-votes" role="img" aria-label={t('votes', { n: item.votes })}>
                  <Icon name="up" />
                  {t.number(item.votes)}
                </span>
              )}
            </ItemCard>
          </li>
        ))}
      </ol>
    </Fit>
  );
}

/** The leaders are what the room talks about, so they return after each other page. */
function Leading({ results }: BoardChartProps): JSX.Element {
  const t = useTranslator();
  const items = results?.items ?? [];
  const pages = stagedPages(items);
  const [turn, setTurn] = useState(0);
  const held = pages.length < 2 || holdsFirstPage(items);
  const page = held || turn % 2 === 0 ? 0 : 1 + (((turn - 1) / 2) % (pages.length - 1));
  useAutoTurn(page, () => setTurn(held ? 0 : turn + 1), page === 0 ? LEADERS_SECONDS : PAGE_SECONDS);

  const shown = pages[page] ?? [];
  const more = (results?.total ?? 0) - (held ? shown : items).length;
  const turnTo = (to: number): void => setTurn(Math.max(0, 2 * to - 1));
  return (
    <>
      <Cards items={shown} />
      <div class="chart-caption chart-aside">
        {!held && <Pager page={page} pages={pages.length} hasNext={page + 1 < pages.length} turnTo={turnTo} />}
        {more > 0 && t('more', { n: more })}
      </div>
    </>
  );
}

function Paged({ poll, results, list }: BoardChartProps): JSX.Element {
  const { items, ...paging } = useItemPage({ poll, results, list, sort: 'votes', size: PAGE_SIZE });
  return (
    <>
      {paging.pages !== 1 && <Pager {...paging} />}
      {items && <Cards items={items} />}
    </>
  );
}

export function BoardChart(props: BoardChartProps): JSX.Element {
  return useStaged() ? <Leading {...props} /> : <Paged {...props} />;
}
