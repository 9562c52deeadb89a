import type { Answer, Kind, Poll } from 'tallyroom-client';
import { WORDS } from './sample.ts';

type Drawn = Exclude<Kind, 'text' | 'board'>;

/** Favours the front of the list, so that the results have a shape. */
export function pick<Entry>(entries: readonly Entry[]): Entry {
  return entries[Math.floor(Math.random() ** 1.7 * entries.length)] as Entry;
}

function pickSeveral<Entry>(entries: readonly Entry[], draws: number): Entry[] {
  return [...new Set(Array.from({ length: draws }, () => pick(entries)))];
}

/** A made-up answer that any poll of its kind accepts, also one that the presenter wrote. */
export function simulatedAnswer(poll: Poll<Drawn>): Answer<Drawn> {
  const ids = poll.options.map((option) => option.id);
  switch (poll.kind) {
    case 'choice':
    case 'quiz':
      return pickSeveral(ids, poll.maxChoices);
    case 'ranking':
      return pickSeveral(ids, ids.length + 1);
    case 'scale':
      return Math.round(poll.min + (poll.max - poll.min) * Math.sqrt((Math.random() + Math.random()) / 2));
    case 'words':
      return pickSeveral(WORDS, poll.maxWords);
  }
}
