import { createContext } from 'preact';
import { useContext, useEffect, useRef } from 'preact/hooks';
import type { Item } from 'tallyroom-client';

/** Set on a screen that nobody touches: there a chart fills its box, never scrolls, and turns its own pages. */
export const Stage = createContext<{ paused: boolean } | null>(null);

export const PAGE_SECONDS = 10;

export function useStaged(): boolean {
  return useContext(Stage) !== null;
}

/** A pinned item is what the room is talking about, so a stage stays on its page until it has been answered. */
export function holdsFirstPage(items: Item[]): boolean {
  return items.some(({ pinned, answered }) => pinned && !answered);
}

/** On a stage, calls `advance` once `page` has been up for this long. */
export function useAutoTurn(page: number, advance: () => void, seconds: number = PAGE_SECONDS): void {
  const running = useContext(Stage)?.paused === false;
  const latest = useRef(advance);
  latest.current = advance;
  useEffect(() => {
    if (!running) return;
    const timer = setInterval(() => latest.current(), seconds * 1000);
    return () => clearInterval(timer);
  }, [running, page, seconds]);
}
