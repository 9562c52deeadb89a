/** The part of `localStorage` that the SDK uses. Its functions may throw. */
export interface VoterStorage {
  /** The value under a key, or null. */
  getItem(key: string): string | null;
  /** Keeps a value under a key. */
  setItem(key: string, value: string): void;
  /** Forgets a key. */
  removeItem(key: string): void;
}

/** A storage in memory. Clients that share one are the same voter, like two tabs. */
export function memoryStorage(): VoterStorage {
  const values = new Map<string, string>();
  return {
    getItem: (key) => values.get(key) ?? null,
    setItem: (key, value) => void values.set(key, value),
    removeItem: (key) => void values.delete(key),
  };
}

/** Wraps a storage, or the browser's, so that it never throws. While it is blocked or full, memory takes its place. */
export function dependable(given?: VoterStorage): VoterStorage {
  // Through `window`: a `localStorage` in Node would make one voter of all the clients in the process.
  const storage = (): VoterStorage => given ?? window.localStorage;
  const unsaved = new Map<string, string | null>();
  const absent = !given && typeof window === 'undefined';
  if (absent) return memoryStorage();

  function write(key: string, value: string | null): void {
    try {
      if (value === null) storage().removeItem(key);
      else storage().setItem(key, value);
      unsaved.delete(key);
    } catch {
      unsaved.set(key, value);
    }
  }

  function getItem(key: string): string | null {
    try {
      return (unsaved.has(key) ? unsaved.get(key) : storage().getItem(key)) ?? null;
    } catch {
      return null;
    }
  }

  return { getItem, setItem: write, removeItem: (key) => write(key, null) };
}
