import type { ComponentChildren, JSX } from 'preact';
import { useState } from 'preact/hooks';
import { Pager } from '../parts/pager.tsx';
import { Fit } from './fit.tsx';
import { useAutoTurn, useStaged } from './stage.ts';

const PER_PAGE = 20;
const PER_COLUMN = 10;

export interface Bar {
  id: string;
  label: string;
  /** The bar's length, from 0 to 1. Without one, the row is only its label. */
  share?: number;
  figure?: string;
  detail?: string;
  /** Stands before the label, such as a letter or a rank. */
  mark?: string;
  badge?: ComponentChildren;
  tone?: 'lead' | 'right' | 'faded';
}

function BarRow({ label, share, figure, detail, mark, badge, tone }: Bar): JSX.Element {
  return (
    <li class="bar-row" data-tone={tone} data-bare={share === undefined}>
      {mark && <span class="bar-mark">{mark}</span>}
      <span class="bar-label">
        <bdi>{label}</bdi> {badge}
      </span>
      {share !== undefined && (
        <>
          <span class="bar-value">
            {detail && <span class="bar-detail">{detail}</span>} <b>{figure}</b>
          </span>
          <span class="bar-track">
            <span style={{ width: `${share * 100}%` }} />
          </span>
        </>
      )}
    </li>
  );
}

/** Labelled bars in the given order, and a caption that says what they measure. */
export function Bars({ bars, caption }: { bars: Bar[]; caption?: ComponentChildren }): JSX.Element {
  const pages = useStaged() ? Math.ceil(bars.length / PER_PAGE) : 1;
  const [turned, turnTo] = useState(0);
  const page = turned % pages;
  useAutoTurn(page, () => turnTo((page + 1) % pages));
  const size = Math.ceil(bars.length / pages);
  const shown = bars.slice(page * size, (page + 1) * size);

  return (
    <>
      <Fit largest={2.3} columns={Math.ceil(shown.length / PER_COLUMN)}>
        <ul class="bar-list" data-dense={shown.length > 8}>
          {shown.map((bar) => (
            <BarRow key={bar.id} {...bar} />
          ))}
        </ul>
      </Fit>
      <div class="chart-caption">
        {caption}
        {pages > 1 && <Pager page={page} pages={pages} hasNext={page + 1 < pages} turnTo={turnTo} />}
      </div>
    </>
  );
}
