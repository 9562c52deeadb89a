import type { ComponentChildren, JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { useTranslator } from '../i18n/translator.ts';
import { useSize } from './use-size.ts';

const LETTER_EMS = 0.8;
const LEAST_PIXELS = 26;
const MOST_LABELS = 21;
const LABEL_STEPS = [1, 2, 5, 10, 20, 25, 50];

export interface Column {
  /** What a screen reader calls it. */
  name: string;
  /** What stands under it, if there is room. */
  label: string;
  count: number;
  /** For a kind's own styles. */
  class?: string;
}

/** Counts along a line of values. `unit` follows each label of a short one. */
export function Histogram({ columns, unit }: { columns: Column[]; unit?: ComponentChildren }): JSX.Element {
  const t = useTranslator();
  const box = useRef<HTMLOListElement>(null);
  const letters = Math.max(0, ...columns.map(({ label }) => label.length));
  const { width } = useSize(box);
  const sample = box.current?.querySelector('.histogram-value');
  const letterPixels = (sample ? Number.parseFloat(getComputedStyle(sample).fontSize) : 0) * LETTER_EMS;
  const roomFor = (length: number): number => width / Math.max(LEAST_PIXELS, length * letterPixels);
  const labels = Math.min(MOST_LABELS, roomFor(letters));
  const every = LABEL_STEPS.find((step) => columns.length / step <= labels) ?? columns.length - 1;
  const most = Math.max(1, ...columns.map(({ count }) => count));
  const peak = columns.findIndex(({ count }) => count === most);
  const countsFit = every === 1 || columns.length <= roomFor(t.number(most).length);
  return (
    <ol class="histogram" ref={box} data-dense={columns.length > 11} style={{ '--letters': letters }}>
      {columns.map(({ name, label, count, ...column }, index) => (
        <li key={name} class={column.class} data-most={count === most} style={{ '--share': count / most }}>
          <span class="visually-hidden">{`${name}: ${t('votes', { n: count })}`}</span>
          <span class="histogram-column" aria-hidden="true">
            <b class="histogram-count">{(countsFit || index === peak) && t.number(count)}</b>
            <span class="histogram-bar" />
          </span>
          <span class="histogram-value" aria-hidden="true">
            <bdi>{index % every === 0 && label}</bdi>
            {columns.length <= 5 && unit}
          </span>
        </li>
      ))}
    </ol>
  );
}

/** A few large figures, by their names. */
export function Averages({
  figures,
  unit,
}: {
  figures: Record<string, string>;
  unit?: ComponentChildren;
}): JSX.Element {
  return (
    <dl class="averages">
      {Object.entries(figures).map(([name, figure]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>
            <bdi>{figure}</bdi> {unit}
          </dd>
        </div>
      ))}
    </dl>
  );
}
