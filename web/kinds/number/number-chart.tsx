import type { JSX } from 'preact';
import { Averages, type Column, Histogram } from '../../charts/histogram.tsx';
import { Placeholder } from '../../charts/placeholder.tsx';
import { useTranslator } from '../../i18n/translator.ts';
import { Icon } from '../../parts/icon.tsx';
import type { ChartProps } from '../kind-view.ts';
import { withUnit, writeMean, writeNumber } from './write-number.ts';

export function NumberChart({ poll, results }: ChartProps<'number'>): JSX.Element {
  const t = useTranslator();
  const { histogram, outliers, mean, median, right = 0 } = results;
  const { correct = null, tolerance } = poll;
  const write = (value: number): string => writeNumber(t, value);

  const solution = correct !== null && (
    <p class="number-solution">
      <span class="badge good">
        <Icon name="check" />
        {t('rightAnswer')}
      </span>{' '}
      <b>
        <bdi>{withUnit(tolerance ? `${write(correct)} ± ${write(tolerance)}` : write(correct), poll)}</bdi>
      </b>{' '}
      <span class="muted">{t('rightOf', { n: right, total: results.voters })}</span>
    </p>
  );
  if (mean === null || median === null) {
    return (
      <>
        {solution}
        <Placeholder />
      </>
    );
  }

  const columns = histogram.map(({ from, to, count }, index): Column => {
    const isLast = index === histogram.length - 1;
    if (index === 0 && outliers.below > 0) return { name: `< ${write(to)}`, label: '', count, class: 'outliers' };
    if (isLast && outliers.above > 0) return { name: `≥ ${write(from)}`, label: write(from), count, class: 'outliers' };
    const holdsRight = correct !== null && correct >= from && (correct < to || (isLast && correct === to));
    return { name: `${write(from)}–${write(to)}`, label: write(from), count, class: holdsRight ? 'holds-right' : '' };
  });
  const figures = {
    [t('median')]: `${poll.status === 'open' ? '≈ ' : ''}${write(median)}`,
    [t('mean')]: writeMean(t, mean),
  };
  return (
    <div class="chart number-chart" data-scored={correct !== null}>
      {solution}
      <Averages figures={figures} unit={<bdi class="number-unit">{poll.unit}</bdi>} />
      <Histogram columns={columns} />
      <p class="chart-caption">{outliers.below + outliers.above > 0 && t('outliers')}</p>
    </div>
  );
}
