import type { JSX } from 'preact';
import { useTranslator } from '../i18n/translator.ts';
import { Icon } from './icon.tsx';

export interface Paging {
  /** Counted from 0. */
  page: number;
  pages: number;
  hasNext: boolean;
  turnTo(page: number): void;
}

export function Pager({ page, pages, hasNext, turnTo }: Paging): JSX.Element {
  const t = useTranslator();
  const step = (name: 'previous' | 'next', to: number, possible: boolean): JSX.Element => (
    <button
      type="button"
      class="button quiet"
      aria-label={t(name)}
      aria-disabled={!possible}
      onClick={() => possible && turnTo(to)}
    >
      <Icon name={name} />
    </button>
  );
  return (
    <div class="pager">
      {step('previous', page - 1, page > 0)}
      <span>{t('pageOf', { n: page + 1, total: pages })}</span>
      {step('next', page + 1, hasNext)}
    </div>
  );
}
