import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { roundMean } from 'tallyroom-client';
import { useSize } from '../../charts/use-size.ts';
import { useTranslator } from '../../i18n/translator.ts';
import { Icon } from '../../parts/icon.tsx';
import type { ChartProps } from '../kind-view.ts';
import { ScaleEnds } from './scale-ends.tsx';

const LETTER_PIXELS = 10;
const MOST_LABELS = 21;
const LABEL_STEPS = [1, 2, 5, 10, 20, 25, 50];

export function ScaleChart({ poll, results: { histogram, mean, median } }: ChartProps<'scale'>): JSX.Element {
  const t = useTranslator();
  const box = useRef<HTMLOListElement>(null);
  const letters = Math.max(t.number(poll.min).length, t.number(poll.max).length);
  const labels = Math.min(MOST_LABELS, useSize(box).width / (Math.max(2.6, letters) * LETTER_PIXELS));
  const every = LABEL_STEPS.find((step) => histogram.length / step <= labels) ?? histogram.length - 1;
  const most = Math.max(1, ...histogram.map(({ count }) => count));
  const peak = histogram.findIndex(({ count }) => count === most);
  const star = poll.style === 'stars' && <Icon name="star" />;

  const figure = (name: 'mean' | 'median', value: number | null): JSX.Element => (
    <div>
      <dt>{t(name)}</dt>
      <dd>
        {value === null ? '–' : t.number(value)} {star}
      </dd>
    </div>
  );

  return (
    <>
      <dl class="scale-figures">
        {figure('mean', mean && roundMean(mean))}
        {figure('median', median)}
      </dl>
      <ol class="histogram" ref={box} data-dense={histogram.length > 11} style={{ '--letters': letters }}>
        {histogram.map(({ value, count }, index) => (
          <li key={value} data-most={count === most} style={{ '--share': count / most }}>
            <span class="visually-hidden">{`${t.number(value)}: ${t('votes', { n: count })}`}</span>
            <span class="histogram-column" aria-hidden="true">
              <b class="histogram-count">{(every === 1 || index === peak) && t.number(count)}</b>
              <span class="histogram-bar" />
            </span>
            <span class="histogram-value" aria-hidden="true">
              {index % every === 0 && t.number(value)}
              {histogram.length <= 5 && star}
            </span>
          </li>
        ))}
      </ol>
      <ScaleEnds poll={poll} />
    </>
  );
}
