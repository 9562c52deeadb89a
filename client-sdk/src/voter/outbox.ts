import type { VoterStorage } from './storage.ts';

/** Requests that wait for an acknowledgement. Tabs share it, so each change starts from what storage holds now. */
export interface Outbox<Entry> {
  read: () => Entry[];
  /** Removes the entries that match, and adds one if it is given. */
  replace: (matches: (entry: Entry) => boolean, entry?: Entry) => void;
}

/** An outbox under one storage key. What cannot be read counts as empty; the server checks the rest. */
export function createOutbox<Entry extends { poll: string }>(storage: VoterStorage, key: string): Outbox<Entry> {
  function read(): Entry[] {
    try {
      return JSON.parse(storage.getItem(key) ?? '[]').filter((entry?: Entry) => typeof entry?.poll === 'string');
    } catch {
      return [];
    }
  }

  function replace(matches: (entry: Entry) => boolean, entry?: Entry): void {
    const entries = read().filter((each) => !matches(each));
    if (entry) entries.push(entry);
    if (entries.length > 0) storage.setItem(key, JSON.stringify(entries));
    else storage.removeItem(key);
  }

  return { read, replace };
}
