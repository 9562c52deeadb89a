import type { JSX } from 'preact';
import { roundMean } from 'tallyroom-client';
import { Averages, Histogram } from '../../charts/histogram.tsx';
import { useTranslator } from '../../i18n/translator.ts';
import { Icon } from '../../parts/icon.tsx';
import type { ChartProps } from '../kind-view.ts';
import { ScaleEnds } from './scale-ends.tsx';

export function ScaleChart({ poll, results: { histogram, mean, median } }: ChartProps<'scale'>): JSX.Element {
  const t = useTranslator();
  const star = poll.style === 'stars' && <Icon name="star" />;
  const figure = (value: number | null): string => (value === null ? '–' : t.number(value));
  const columns = histogram.map(({ value, count }) => ({ name: t.number(value), label: t.number(value), count }));
  return (
    <>
      <Averages figures={{ [t('mean')]: figure(mean && roundMean(mean)), [t('median')]: figure(median) }} unit={star} />
      <Histogram columns={columns} unit={star} />
      <ScaleEnds poll={poll} />
    </>
  );
}
