import { createRoom, optionIds } from '../../../tests/support/api.ts';
import type { Ballot } from '../checker/history.ts';
import type { Dice } from '../dice.ts';

const ITEMS = 12;

export type Talk = Awaited<ReturnType<typeof prepareTalk>>;
export type Choice = Omit<Ballot, 'seq'>;

/** One room with four open polls. */
export async function prepareTalk(url: string) {
  const room = await createRoom(url);
  const polls = {
    changeable: await room.open({ maxChoices: 2 }),
    // These two make refusals: one allows no change, and the host closes the other during each fault.
    once: await room.open({ allowChange: false }),
    closing: await room.open(),
    // A voter has a ballot for each item, so few votes are replaced before the checker sees them.
    board: await room.open({ kind: 'board' }),
  };
  const items: string[] = [];
  while (items.length < ITEMS) {
    items.push((await room.send('POST', `/polls/${polls.board.id}/items`, { text: `Topic ${items.length}` })).id);
  }
  return { room, polls, items };
}

/** A voter's next vote, change or retraction. */
export function nextChoice({ polls, items }: Talk, dice: Dice): Choice {
  const { changeable, once, closing, board } = polls;
  const poll = dice.pick([board, board, board, board, changeable, changeable, closing, once]);
  const retracts = dice.below(5) === 0;
  if (poll === board) return { poll: poll.id, item: dice.pick(items), answer: retracts ? null : true };
  const ticked = Array.from({ length: poll === changeable ? 2 : 1 }, () => dice.pick(optionIds(poll)));
  return { poll: poll.id, answer: retracts ? null : [...new Set(ticked)] };
}
