import { dependable, type VoterStorage } from 'tallyroom-client';

/** `localStorage`. While that is blocked or full, the tab's history entry takes its place: it outlasts a reload. */
export function pageStorage(): VoterStorage {
  function write(key: string, value: string | null): void {
    const { [key]: held, ...others } = history.state ?? {};
    try {
      if (value === null) localStorage.removeItem(key);
      else localStorage.setItem(key, value);
      if (held !== undefined) history.replaceState(others, '');
    } catch {
      history.replaceState(value === null ? others : { ...others, [key]: value }, '');
    }
  }

  return dependable({
    getItem: (key) => history.state?.[key] ?? localStorage.getItem(key),
    setItem: write,
    removeItem: (key) => write(key, null),
  });
}
