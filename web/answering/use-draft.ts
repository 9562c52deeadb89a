import { useState } from 'preact/hooks';
import type { VoterStorage } from 'tallyroom-client';

/** Null is no draft. A function is given the draft as it is by then, so a late reply does not undo what was typed since. */
export type SetDraft<Value> = (next: Value | null | ((now: Value | null) => Value | null)) => void;

/** State that outlasts a reload, or a move to another poll. */
export function useDraft<Value>(storage: VoterStorage, name: string): [Value | null, SetDraft<Value>] {
  const key = `tallyroom:draft:${name}`;
  const [draft, setDraft] = useState(read);

  function read(): Value | null {
    try {
      return JSON.parse(storage.getItem(key) ?? 'null');
    } catch {
      return null;
    }
  }

  const keep: SetDraft<Value> = (next) => {
    const value = next instanceof Function ? next(read()) : next;
    if (value === null) storage.removeItem(key);
    else storage.setItem(key, JSON.stringify(value));
    setDraft(value);
  };

  return [draft, keep];
}
