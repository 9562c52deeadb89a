import type { JSX } from 'preact';
import type { Item, Results } from 'tallyroom-client';
import { Fit } from '../../charts/fit.tsx';
import { Placeholder } from '../../charts/placeholder.tsx';
import { useStaged } from '../../charts/stage.ts';
import { useTranslator } from '../../i18n/translator.ts';
import { ItemCard } from '../../items/item-card.tsx';
import { useItemPage } from '../../items/use-item-page.ts';
import { Icon } from '../../parts/icon.tsx';
import { Pager } from '../../parts/pager.tsx';
import type { ChartProps } from '../kind-view.ts';

type BoardChartProps = ChartProps<'board', Results<'board'> | undefined>;

const PAGE_SIZE = 10;
const STAGED_ITEMS = 6;
const STAGED_CHARACTERS = 1000;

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

/** As many as a hall can read. What has been answered makes way for what has not. */
function Leading({ results }: BoardChartProps): JSX.Element {
  const t = useTranslator();
  const tier = ({ pinned, answered }: Item): number => (pinned ? 0 : answered ? 2 : 1);
  let characters = 0;
  const items = [...(results?.items ?? [])]
    .sort((a, b) => tier(a) - tier(b))
    .slice(0, STAGED_ITEMS)
    .filter(({ text }, index) => {
      characters += text.length;
      return index < 2 || characters <= STAGED_CHARACTERS;
    });
  const more = results?.kind ? results.total - items.length : 0;
  return (
    <>
      <Cards items={items} />
      {more > 0 && <p class="chart-caption chart-aside">{t('more', { n: more })}</p>}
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
