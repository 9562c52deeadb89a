import { useState } from 'preact/hooks';
import type { VoterStorage } from 'tallyroom-client';

/** State that outlasts a reload, or a move to another poll. Null is no draft. */
export function useDraft<Value>(storage: VoterStorage, name: string): [Value | null, (value: Value | null) => void] {
  const key = `tallyroom:draft:${name}`;
  const [draft, setDraft] = useState<Value | null>(() => {
    try {
      return JSON.parse(storage.getItem(key) ?? 'null');
    } catch {
      return null;
    }
  });

  function keep(value: Value | null): void {
    if (value === null) storage.removeItem(key);
    else storage.setItem(key, JSON.stringify(value));
    setDraft(value);
  }

  return [draft, keep];
}
