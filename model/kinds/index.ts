import type { PollDefinition } from '../documents.ts';
import type { Kind, Moderation } from '../index.ts';
import { board } from './board.ts';
import { choice } from './choice.ts';
import type { PollKind } from './kind.ts';
import { quiz } from './quiz.ts';
import { ranking } from './ranking.ts';
import { scale } from './scale.ts';
import { text } from './text.ts';
import { words } from './words.ts';

export const KINDS: { [K in Kind]: PollKind<K> } = { choice, ranking, scale, words, text, board, quiz };

export function kindOf(poll: { kind: Kind }): PollKind {
  return KINDS[poll.kind] as PollKind;
}

/** Whether the poll's items are submitted on their own, with one ballot for each voter and item. */
export function hasBallotPerItem(poll: { kind: Kind }): boolean {
  const { items } = kindOf(poll);
  return items !== undefined && items.mentions === undefined;
}

export function moderationOf({ settings }: PollDefinition): Moderation {
  return 'moderation' in settings ? settings.moderation : 'none';
}
