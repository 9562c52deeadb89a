import type { JSX } from 'preact';
import type { Poll } from 'tallyroom-client';
import { useTranslator } from '../../i18n/translator.ts';

export function ScaleEnds({ poll: { min, max, minLabel, maxLabel } }: { poll: Poll<'scale'> }): JSX.Element | null {
  const t = useTranslator();
  const end = (value: number, label: string): JSX.Element => (
    <span>
      {label && (
        <>
          <b>{t.number(value)}</b> <bdi>{label}</bdi>
        </>
      )}
    </span>
  );
  if (!minLabel && !maxLabel) return null;
  return (
    <p class="scale-ends">
      {end(min, minLabel)} {end(max, maxLabel)}
    </p>
  );
}
