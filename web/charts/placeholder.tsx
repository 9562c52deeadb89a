import type { JSX } from 'preact';
import { type MessageKey, useTranslator } from '../i18n/translator.ts';
import { Icon, type IconName } from '../parts/icon.tsx';

/** Stands where a chart would, and says why there is none. */
export function Placeholder({
  icon = 'tally',
  text = 'nothingYet',
}: {
  icon?: IconName;
  text?: MessageKey;
}): JSX.Element {
  const t = useTranslator();
  return (
    <p class="chart-placeholder">
      <Icon name={icon} />
      {t(text)}
    </p>
  );
}
