import { useKept } from '../use-kept.ts';
import type { PollForm } from './form.ts';

/** Stands for the id of a poll that has not been saved yet. */
export const NEW = 'new';

export interface Edit {
  /** The poll as it was when the edit began. */
  base: PollForm;
  form: PollForm;
}

export interface Unsaved {
  /** By poll id. */
  edits: Record<string, Edit>;
  set(id: string, edit: Edit | undefined): void;
}

export const isChanged = (edit: Edit | undefined): boolean => JSON.stringify(edit?.base) !== JSON.stringify(edit?.form);

export function useUnsaved(): Unsaved {
  const [edits, update] = useKept<Record<string, Edit>>('unsaved', {});
  return {
    edits,
    set: (id, edit) => update(({ [id]: _old, ...others }) => (edit ? { ...others, [id]: edit } : others)),
  };
}
