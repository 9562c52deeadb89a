import type { PollDoc } from '../../../model/documents.ts';
import type { Change } from '../../../model/index.ts';
import { labels } from './kind-layouts.ts';

const CHANGE_NAMES: Record<Change['what'], string> = {
  title: 'title',
  option: 'option',
  minLabel: 'min label',
  maxLabel: 'max label',
  correct: 'right answer',
  reopened: 'reopened',
};

/** One entry of a poll's history, with labels in place of ids. */
export interface ChangeRecord {
  change: string;
  from?: string;
  to?: string;
  /** In UTC, as ISO 8601. */
  at: string;
}

export function changeRecords(poll: PollDoc): ChangeRecord[] {
  const worded = (value: string | string[]): string => (Array.isArray(value) ? labels(poll, value).join('; ') : value);
  return poll.history.map((change) => ({
    change: CHANGE_NAMES[change.what],
    ...(change.what !== 'reopened' && { from: worded(change.from), to: worded(change.to) }),
    at: new Date(change.at).toISOString(),
  }));
}

/** The short mark for tables that do not list the history, such as "title; reopened". */
export function changesIn({ history }: PollDoc): string | undefined {
  return [...new Set(history.map(({ what }) => CHANGE_NAMES[what]))].join('; ') || undefined;
}
