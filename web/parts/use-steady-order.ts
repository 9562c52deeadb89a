import { useRef, useState } from 'preact/hooks';

export interface SteadyOrder {
  ids: string[];
  /** Whether the true order has come to differ. */
  stale: boolean;
  settle(): void;
}

/**
 * Holds a list still while votes reorder it: newcomers join at the end, up to `most`, and nothing else moves until the
 * voter asks, or `view` changes.
 */
export function useSteadyOrder(actual: string[], view: string, most: number): SteadyOrder {
  const [settled, setSettled] = useState(0);
  const key = `${view}:${settled}`;
  const held = useRef({ key, ids: actual });
  const kept = held.current.key === key ? held.current.ids : actual;
  const ids = [...new Set([...kept, ...actual])].slice(0, Math.max(most, kept.length));
  held.current = { key, ids };
  return { ids, stale: ids.join() !== actual.join(), settle: () => setSettled(settled + 1) };
}
