import type { Poll, Room, Screen } from 'tallyroom-client';
import { isQuestionBoard } from '../poll-facts.ts';

/** All that decides what a key does. It is the server's state, so every host's keys do the same. */
export interface Talk {
  room: Pick<Room, 'current' | 'place' | 'screen'>;
  polls: readonly Poll[];
}

export type Step =
  { action: 'open' | 'close' | 'reopen' | 'reveal' | 'show'; poll: Poll } | { action: 'screen'; screen: Screen };

export const awaitsReveal = (poll: Poll): boolean =>
  poll.results === 'host' && !poll.revealed && poll.status !== 'draft' && !poll.withheld;

/** A quiz question whose answer has been shown can only be run again. */
export const canReopen = (poll: Poll): boolean => poll.status === 'closed' && (!poll.scored || awaitsReveal(poll));

/** Questions come up all through a talk, so moving on leaves a live Q&A open. */
const staysOpen = (poll: Poll): boolean => isQuestionBoard(poll) && poll.results === 'live';

const arriveAt = (poll: Poll): Step => ({ action: poll.status === 'draft' ? 'open' : 'show', poll });
const screen = (to: Screen): Step => ({ action: 'screen', screen: to });

function around({ room, polls }: Talk): Record<'before' | 'current' | 'after', Poll | undefined> {
  const { place } = room;
  if (room.current === null && place !== null) {
    const earlier = polls.filter(({ position }) => position < place);
    return { before: earlier.at(-1), current: undefined, after: polls[earlier.length] };
  }
  const index = polls.findIndex((poll) => poll.id === room.current);
  return { before: polls[index - 1], current: polls[index], after: polls[index + 1] };
}

/** The poll that the talk is at: the current one, or else the one that comes next. */
export function pollAtHand(talk: Talk): Poll | undefined {
  const { before, current, after } = around(talk);
  return current ?? after ?? before;
}

/** Open, close, reveal, the leaderboard after a quiz question, and on to the next poll. Nothing at the end. */
export function nextStep(talk: Talk): Step | undefined {
  const { current, after } = around(talk);
  const showing = talk.room.screen;
  if (showing === 'blank') return screen('poll');
  if (!current) return after && arriveAt(after);
  const scored = current.scored && current.status === 'closed' && !awaitsReveal(current) && !current.withheld;
  if (showing === 'leaderboard' && scored) return after && arriveAt(after);
  if (showing !== 'poll' || current.status === 'draft') return arriveAt(current);
  if (current.status === 'open' && !(after && staysOpen(current))) return { action: 'close', poll: current };
  if (awaitsReveal(current)) return { action: 'reveal', poll: current };
  return scored ? screen('leaderboard') : after && arriveAt(after);
}

/** Going back only changes what is shown. It never opens or closes anything. */
export function previousStep(talk: Talk): Step | undefined {
  const { before, current } = around(talk);
  if (talk.room.screen === 'join') return undefined;
  if (talk.room.screen !== 'poll') return screen('poll');
  return before ? { action: 'show', poll: before } : current && screen('join');
}

export function votingStep(poll: Poll): Step | undefined {
  if (poll.status === 'closed') return canReopen(poll) ? { action: 'reopen', poll } : undefined;
  return { action: poll.status === 'open' ? 'close' : 'open', poll };
}

export type Command = 'next' | 'previous' | 'voting' | 'reveal' | 'blank' | 'join' | 'leaderboard';

export function stepFor(command: Command, talk: Talk): Step | undefined {
  const { current, after } = around(talk);
  switch (command) {
    case 'next':
      return nextStep(talk);
    case 'previous':
      return previousStep(talk);
    case 'voting':
      return current ? votingStep(current) : after && votingStep(after);
    case 'reveal':
      return current && awaitsReveal(current) ? { action: 'reveal', poll: current } : undefined;
    default:
      return screen(talk.room.screen === command ? 'poll' : command);
  }
}

/** Whether the news of a step has arrived, so that the next one can be worked out. */
export function hasLanded(step: Step, { room, polls }: Talk): boolean {
  if (step.action === 'screen') return room.screen === step.screen;
  const poll = polls.find(({ id }) => id === step.poll.id);
  if (!poll) return true;
  if (step.action === 'close') return poll.status === 'closed';
  if (step.action === 'reveal') return poll.revealed;
  const shown = room.current === poll.id && room.screen === 'poll';
  return shown && (step.action === 'show' || poll.status === 'open');
}
