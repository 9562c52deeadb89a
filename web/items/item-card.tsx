import type { ComponentChildren, JSX } from 'preact';
import type { Item } from 'tallyroom-client';
import { useTranslator } from '../i18n/translator.ts';
import { Icon } from '../parts/icon.tsx';
import { withFewLines } from './few-lines.ts';

interface ItemCardProps {
  item: Item;
  own?: boolean;
  /** Stands beside the text. */
  children?: ComponentChildren;
}

/** A board item or an open answer, with its author and its marks. */
export function ItemCard({ item, own, children }: ItemCardProps): JSX.Element {
  const t = useTranslator();
  return (
    <div class="item-card" data-pinned={item.pinned} data-answered={item.answered}>
      <div class="item-body">
        <p class="item-text" dir="auto">
          {withFewLines(item.text)}
        </p>
        <p class="item-marks">
          {item.state !== 'visible' && <span class="badge warn">{t(item.state)}</span>}
          {own && item.private && item.state === 'visible' && <span class="badge">{t('onlyHostSees')}</span>}
          {item.pinned && (
            <span class="badge accent">
              <Icon name="pin" />
              {t('pinned')}
            </span>
          )}
          {item.answered && (
            <span class="badge good">
              <Icon name="check" />
              {t('answered')}
            </span>
          )}
          {own && !item.private && <span class="badge">{t('yours')}</span>}
          {item.name && <bdi>{item.name}</bdi>}
        </p>
      </div>
      {children}
    </div>
  );
}
