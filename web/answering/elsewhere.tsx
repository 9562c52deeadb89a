import type { JSX } from 'preact';
import { useTranslator } from '../i18n/translator.ts';

/** Stands in for a form whose content only another of this voter's devices may read or change. */
export function Elsewhere({ what }: { what: 'answer' | 'nickname' }): JSX.Element {
  const t = useTranslator();
  return (
    <div class="notice accent" role="status">
      <b>{t('elsewhere')}</b>
      <p>{t(`${what}Elsewhere`)}</p>
    </div>
  );
}
