import type { JSX } from 'preact';
import { count } from '../../host/count.ts';
import { ItemCard } from '../../items/item-card.tsx';
import type { HostView } from '../host-view.tsx';
import type { ChartProps } from '../kind-view.ts';

function PaperChart({ results }: ChartProps<'board'>): JSX.Element {
  return (
    <ol class="item-list">
      {results.items.map((item) => (
        <li key={item.id}>
          <ItemCard item={item}>
            <b>{count(item.votes ?? 0, 'upvote')}</b>
          </ItemCard>
        </li>
      ))}
    </ol>
  );
}

export const host: HostView<'board'> = {
  purpose: 'Send in questions or ideas, and upvote them.',
  icon: 'm12 4 8 9h-5v7H9v-7H4z',
  labels: { allowChange: 'People may take back an upvote' },
  PaperChart,
  itemList: { title: 'On the board', votesAre: 'upvote', isChart: true },
};
