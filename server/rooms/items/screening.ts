import type { ItemState, PollDoc } from '../../../model/documents.ts';
import { foldAsRead } from '../../../model/input/folding.ts';
import { itemId } from '../../../model/kinds/audience-text.ts';
import { moderationOf } from '../../../model/kinds/index.ts';
import type { Scope } from '../../storage/collections.ts';
import { readHiddenMarks } from '../../storage/items.ts';
import { readRoom } from '../../storage/rooms.ts';
import { wordCheck } from './word-list.ts';

/** Gives the state in which a piece of the audience's text starts. */
export type Screening = (text: string, name?: string) => ItemState;

export function hiddenMark({ series }: PollDoc, text: string): string {
  return itemId(series, foldAsRead(text));
}

/** Reads what it takes to screen these texts. */
export async function readScreening(tx: Scope, poll: PollDoc, texts: string[]): Promise<Screening> {
  const moderation = moderationOf(poll);
  if (moderation === 'private') return () => 'private';
  const mayHaveHidden = poll.itemCounts.hidden > 0 || poll.round > 1;
  const hidden = await readHiddenMarks(tx, mayHaveHidden ? texts.map((text) => hiddenMark(poll, text)) : []);
  const mustWait = moderation === 'approve' ? () => true : wordCheck(await readRoom(tx, poll.room));
  return (text, name) => {
    if (hidden.size > 0 && hidden.has(hiddenMark(poll, text))) return 'hidden';
    return mustWait(text) || (name !== undefined && mustWait(name)) ? 'pending' : 'visible';
  };
}
