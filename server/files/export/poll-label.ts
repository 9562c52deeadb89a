import type { PollDoc } from '../../../model/documents.ts';
import type { Answer, Change } from '../../../model/index.ts';
import { labelOf as labelOption } from '../../../model/kinds/options.ts';
import type { Cell } from '../sheets/table.ts';

/** What tells a row's poll from the others. */
export interface PollLabel extends Pick<PollDoc, 'title' | 'kind' | 'round'> {
  poll: string;
}

export const LABEL_HEADINGS = ['Poll', 'Title', 'Kind', 'Round'];

export function labelOf({ _id, title, kind, round }: PollDoc): PollLabel {
  return { poll: _id, title, kind, round };
}

export function labelCells({ poll, title, kind, round }: PollLabel): Cell[] {
  return [poll, title, kind, round];
}

/** An answer's cells, with labels in place of option ids. */
export function answerCells({ options }: PollDoc, answer: Answer | Change['from']): Array<string | number> {
  if (!Array.isArray(answer)) return [(answer ?? '') as string | number];
  return answer.map((entry) => labelOption(options, entry) ?? entry);
}
