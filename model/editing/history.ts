import { isDeepStrictEqual } from 'node:util';
import type { PollDefinition, PollDoc } from '../documents.ts';
import { type Change, type Correction, LIMITS } from '../index.ts';
import { kindOf } from '../kinds/index.ts';
import { Refusal } from '../refusal.ts';

/** How the wording and the key differ between two definitions of one kind. */
export function correctionsBetween(before: PollDefinition, after: PollDefinition): Correction[] {
  const setting = (poll: PollDefinition, name: string): unknown => (poll.settings as Record<string, unknown>)[name];
  const labels = new Map(before.options.map(({ id, label }) => [id, label]));
  const pairs = [
    { what: 'title', from: before.title, to: after.title },
    ...after.options.map(({ id, label }) => ({ what: 'option', option: id, from: labels.get(id) ?? label, to: label })),
    ...(kindOf(before).correctable ?? []).map((what) => ({
      what,
      from: setting(before, what),
      to: setting(after, what),
    })),
  ];
  return pairs.filter(({ from, to }) => !isDeepStrictEqual(from, to)) as Correction[];
}

/** The poll's history with these changes. Before the first vote, a change leaves no trace. */
export function historyWith(poll: PollDoc, changes: Change[]): Change[] {
  if (poll.voters === 0 && poll.history.length === 0) return [];
  const history = [...poll.history, ...changes];
  if (history.filter(({ what }) => what !== 'reopened').length > LIMITS.corrections) {
    throw new Refusal('conflict', `A poll takes at most ${LIMITS.corrections} corrections. Run it again instead.`);
  }
  return history;
}
