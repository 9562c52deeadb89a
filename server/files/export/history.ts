import type { PollDoc } from '../../../model/documents.ts';
import type { Change } from '../../../model/index.ts';
import { kindOf } from '../../../model/kinds/index.ts';
import { answerCells } from './poll-label.ts';

function nameOf(poll: PollDoc, { what }: Change): string {
  return what === 'correct' ? 'right answer' : (kindOf(poll).settings[what]?.heading.toLowerCase() ?? what);
}

/** One entry of a poll's history, with labels in place of ids. */
export interface ChangeRecord {
  change: string;
  from?: string;
  to?: string;
  /** In UTC, as ISO 8601. */
  at: string;
}

export function changeRecords(poll: PollDoc): ChangeRecord[] {
  const worded = (value: Change['from']): string => answerCells(poll, value).join('; ');
  return poll.history.map((change) => ({
    change: nameOf(poll, change),
    ...(change.what !== 'reopened' && { from: worded(change.from), to: worded(change.to) }),
    at: new Date(change.at).toISOString(),
  }));
}

/** The short mark for tables that do not list the history, such as "title; reopened". */
export function changesIn(poll: PollDoc): string | undefined {
  return [...new Set(poll.history.map((change) => nameOf(poll, change)))].join('; ') || undefined;
}
