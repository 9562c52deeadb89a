import { dependable, type VoterStorage } from 'tallyroom-client';

/** The browser's storage, or the tab's. While that is blocked or full, the tab's history entry takes its place: it outlasts a reload. */
export function pageStorage(area: 'localStorage' | 'sessionStorage' = 'localStorage'): VoterStorage {
  function write(key: string, value: string | null): void {
    const { [key]: held, ...others } = history.state ?? {};
    try {
      if (value === null) window[area].removeItem(key);
      else window[area].setItem(key, value);
      if (held !== undefined) history.replaceState(others, '');
    } catch {
      history.replaceState(value === null ? others : { ...others, [key]: value }, '');
    }
  }

  return dependable({
    getItem: (key) => history.state?.[key] ?? window[area].getItem(key),
    setItem: write,
    removeItem: (key) => write(key, null),
  });
}
