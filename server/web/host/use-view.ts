import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { focusOf } from './remote/use-keys.ts';

export type Tab = 'polls' | 'moderation' | 'leaderboard' | 'share' | 'files' | 'settings' | 'report' | 'cards';

/** Where this host is looking. Unlike what the display shows, it is not shared. */
export interface View {
  tab: Tab;
  /** The chosen poll. With none, a phone shows the list. */
  poll?: string;
  editing?: boolean;
}

/** The view follows the room's current poll, except while the host is writing. A reload keeps it. */
export function useView(current: string | null): [View, (view: View) => void] {
  const [view, setView] = useState<View>(history.state?.view ?? { tab: 'polls' });
  const followed = useRef(current);

  function go(next: View): void {
    history.replaceState({ ...history.state, view: next }, '');
    setView(next);
  }

  useLayoutEffect(() => {
    const busy = view.editing || focusOf(document.activeElement) === 'field';
    if (current && current !== followed.current && !busy) go({ tab: view.tab, poll: current });
    followed.current = current;
  }, [current]);

  return [view, go];
}
