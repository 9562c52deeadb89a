import type { JSX } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { ballotOf, ITEM_STATUSES, type ItemStatus, LIMITS, resultsOf } from 'tallyroom-client';
import { isTooLong } from '../../answering/text-field.tsx';
import { useTexts } from '../../i18n/feature-texts.ts';
import { useTranslator } from '../../i18n/translator.ts';
import type { Sort } from '../../items/use-item-page.ts';
import { AIM_MS, TYPING_MS, useSettled } from '../../parts/use-settled.ts';
import { useSteadyOrder } from '../../parts/use-steady-order.ts';
import type { FormProps } from '../kind-view.ts';
import { BoardRow } from './board-row.tsx';
import texts from './texts.ts';
import { type Found, useFound } from './use-found.ts';

const SIMILAR = 3;
const FOUND_AT_ONCE = 25;
/** What was found is not live, so it is fetched again when the poll changes: at most this often. */
const REFRESH_MS = 4000;

export interface FindingProps extends FormProps<'board'> {
  onVote(item: string): void;
}

/** The rows keep their places until something else is looked for, and take no tap just after that. */
function FoundRows({ found, onVote, ...form }: FindingProps & { found: Found }): JSX.Element {
  const { ids } = useSteadyOrder(
    found.items.map(({ id }) => id),
    found.view,
    0,
  );
  const [aimedAt, setAimedAt] = useState('');
  useEffect(() => {
    const timer = setTimeout(() => setAimedAt(ids.join()), AIM_MS);
    return () => clearTimeout(timer);
  }, [ids.join()]);
  const own = form.voter.state.items[form.poll.id]?.own ?? [];
  return (
    <ul class="item-list" tabIndex={-1}>
      {ids.map((id) => (
        <BoardRow
          {...form}
          key={id}
          item={found.items.find((item) => item.id === id)}
          own={own.some((item) => item.id === id)}
          moving={aimedAt !== ids.join()}
          onVote={() => onVote(id)}
        />
      ))}
    </ul>
  );
}

interface SimilarProps extends FindingProps {
  /** What is being typed. */
  text: string;
  onDiscard(): void;
  /** What lies below has moved. */
  onMove(): void;
}

/** The items that are like a new one, to back in its place. */
export function SimilarItems({ text, onDiscard, onMove, ...props }: SimilarProps): JSX.Element | null {
  const t = useTexts(texts);
  const { poll, voter } = props;
  const like = useSettled(text, TYPING_MS);
  const found = useFound(poll, voter, isTooLong(like, LIMITS.itemText) ? undefined : { like, limit: SIMILAR });
  const shown = found.items.map(({ id }) => id).join();
  useLayoutEffect(() => {
    if (!shown) return undefined;
    onMove();
    return onMove;
  }, [shown]);
  if (!shown) return null;
  const backsOne = found.items.some(({ id }) => ballotOf(voter.state, poll, id)?.stored?.answer);
  return (
    <section class="stack board-similar" aria-label={t('similar')}>
      <b class="small" role="status">
        {t('similar')}
      </b>
      <FoundRows {...props} found={found} />
      <button type="button" class="button small" aria-disabled={!backsOne} onClick={() => backsOne && onDiscard()}>
        {t('discard')}
      </button>
    </section>
  );
}

interface SearchProps extends FindingProps {
  sort: Sort;
  /** Whether what it found stands in place of the board's list. */
  onActive(active: boolean): void;
}

/** A search box for a long board, and what it finds. */
export function BoardSearch({ sort, onActive, ...props }: SearchProps): JSX.Element {
  const [t, common] = [useTexts(texts), useTranslator()];
  const { poll, voter } = props;
  const results = resultsOf(voter.state, poll);
  const [typed, setTyped] = useState('');
  const [status, setStatus] = useState<ItemStatus>();
  const [limit, setLimit] = useState(FOUND_AT_ONCE);
  const q = useSettled(typed.trim(), TYPING_MS);
  const active = q !== '' || status !== undefined;
  useLayoutEffect(() => onActive(active), [active]);

  const [version, setVersion] = useState(results?.version);
  const newest = useRef(version);
  newest.current = results?.version;
  useEffect(() => {
    const timer = active ? setInterval(() => setVersion(newest.current), REFRESH_MS) : undefined;
    return () => clearInterval(timer);
  }, [active]);
  const found = useFound(poll, voter, active ? { q, status, sort, limit } : undefined, version);
  const hasStatuses = useRef(false);
  hasStatuses.current ||= !!results?.items?.some((item) => item.status);

  function note(): string | undefined {
    if (found.failed) return common('errorUnavailable');
    if (found.items.length === 0) return t(found.view ? 'nothingFound' : 'searching');
    return found.more && limit === LIMITS.pageSize ? t('narrowDown') : undefined;
  }

  return (
    <>
      <div class="board-search">
        <input
          class="input"
          type="search"
          dir="auto"
          maxLength={LIMITS.itemText}
          aria-label={t('search')}
          placeholder={t('search')}
          value={typed}
          onInput={(event) => setTyped(event.currentTarget.value)}
        />
        {hasStatuses.current && (
          <select
            class="input"
            aria-label={t('status')}
            onChange={(event) => setStatus((event.currentTarget.value as ItemStatus) || undefined)}
          >
            <option value="">{t('anyStatus')}</option>
            {ITEM_STATUSES.map((each) => (
              <option key={each} value={each}>
                {common(each)}
              </option>
            ))}
          </select>
        )}
      </div>
      {active && found.items.length > 0 && <FoundRows {...props} found={found} />}
      {active && note() && (
        <p class="board-note" role="status">
          {note()}
        </p>
      )}
      {active && found.more && limit < LIMITS.pageSize && (
        <button type="button" class="button" onClick={() => setLimit(LIMITS.pageSize)}>
          {t('showMore')}
        </button>
      )}
    </>
  );
}
