import { dependable, type VoterStorage } from 'tallyroom-client';

/** The key that a page runs on. */
export interface PageKey {
  get(): string | null;
  /** Keeps a new key, or with null forgets the old one. */
  set(key: string | null): void;
}

/** Where storage holds the key with this name. */
export const keySlot = (name: string): string => `tallyroom:${name}:key`;

/**
 * Takes the key from the address's fragment, keeps it under `name` (such as `K7M2QX:host`), and clears the address bar,
 * which is often on the projector. The tab's history entry holds it too, so a reload works with storage blocked.
 */
export function takeKey(name: string, storage: VoterStorage = dependable()): PageKey {
  const slot = keySlot(name);

  function set(key: string | null): void {
    if (key === null) storage.removeItem(slot);
    else storage.setItem(slot, key);
    history.replaceState({ ...history.state, [slot]: key }, '', location.pathname + location.search);
  }

  if (location.hash.length > 1) set(location.hash.slice(1));
  // A new link pasted over this page's address differs only in its fragment, which loads nothing by itself.
  addEventListener('hashchange', () => location.hash.length > 1 && location.reload());
  return { get: () => storage.getItem(slot) ?? history.state?.[slot] ?? null, set };
}
