import { type Counts, percentages } from 'tallyroom-client';
import type { Translator } from '../i18n/translator.ts';
import type { Bar } from './bars.tsx';

type Share = Pick<Bar, 'share' | 'figure' | 'detail'>;

/** For each id in `counts`, its bar's length, its percentage of `whole` and its count. */
export function sharesOf(counts: Counts, whole: number, t: Translator): Record<string, Share> {
  const figures = percentages(Object.values(counts), whole, { locale: t.locale });
  return Object.fromEntries(
    Object.entries(counts).map(([id, count], index) => [
      id,
      { share: count / (whole || 1), figure: figures[index]?.text, detail: t.number(count) },
    ]),
  );
}
