import type { PollDoc } from '../../../model/documents.ts';
import { moderationOf } from '../../../model/kinds/index.ts';
import type { Screening } from '../../../model/voting/item-edits.ts';
import { hiddenMark } from '../../../model/voting/item-ids.ts';
import { wordCheck } from '../../../model/word-list.ts';
import type { Scope } from '../../storage/collections.ts';
import { readHiddenMarks } from '../../storage/items.ts';
import { readRoom } from '../../storage/rooms.ts';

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
