import type { Kind, Poll } from '../../model/index.ts';

/** A poll, or its id. Given the poll itself, answers and results are typed by its kind. */
export type PollRef<K extends Kind = Kind> = string | (Poll & { kind: K });

/** The id of a poll or an item, given either the thing or its id. */
export function idOf(ref: string | { id: string }): string {
  return typeof ref === 'string' ? ref : ref.id;
}
