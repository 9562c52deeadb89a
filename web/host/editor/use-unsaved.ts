import isEqual from 'fast-deep-equal';
import type { Poll } from 'tallyroom-client';
import { useKept } from '../use-kept.ts';
import { filledOptions, type PollForm } from './poll-form.ts';

/** Stands for a poll whose kind has yet to be chosen. */
export const NEW = 'new';

/** An id for a poll that has not been saved. Each has its own, since two tabs may be writing one each. */
export const unsavedId = (): string => `${NEW}-${crypto.getRandomValues(new Uint32Array(1))[0]}`;

export const isUnsavedId = (id: string): boolean => id.split('-')[0] === NEW;

export interface Edit {
  /** The poll as it was when the edit began. */
  base: PollForm;
  form: PollForm;
  /** The id that it had before a save gave it another. */
  firstId?: string;
}

export interface Unsaved {
  /** By poll id. */
  edits: Record<string, Edit>;
  set(id: string, edit: Edit | undefined): void;
  /** Ends an edit, unless the host typed on after `sent` was sent: then it goes on as an edit of the saved poll. */
  finish(id: string, sent: PollForm, saved: Poll): 'ended' | 'goes on';
}

export const isChanged = (edit: Edit | undefined): boolean => !isEqual(edit?.base, edit?.form);

/** Gives a form's rows the ids under which they were saved. */
function withSavedIds(form: PollForm, sent: PollForm, saved: Poll): PollForm {
  const ids = new Map(filledOptions(sent).map(({ key }, index) => [key, saved.options[index]?.id]));
  return { ...form, options: form.options.map((row) => ({ ...row, id: ids.get(row.key) })) };
}

export function useUnsaved(): Unsaved {
  const [edits, update] = useKept<Record<string, Edit>>('unsaved', {});
  return {
    edits,
    set: (id, edit) => update(({ [id]: _old, ...others }) => (edit ? { ...others, [id]: edit } : others)),
    finish(id, sent, saved) {
      let outcome: 'ended' | 'goes on' = 'ended';
      update(({ [id]: edit, ...others }) => {
        if (!edit || !isChanged({ base: sent, form: edit.form })) return others;
        outcome = 'goes on';
        const [base, form] = [withSavedIds(sent, sent, saved), withSavedIds(edit.form, sent, saved)];
        return { ...others, [saved.id]: { base, form, firstId: edit.firstId ?? id } };
      });
      return outcome;
    },
  };
}
