import { useMemo, useRef, useState } from 'preact/hooks';
import type { Poll } from 'tallyroom-client';
import { useHost } from '../host-context.ts';

/** The running order. A move shows at once, and moves reach the server in the order in which they were made. */
export function useOrder(): [readonly Poll[], (polls: Poll[]) => void] {
  const { state, client, attempt, until } = useHost();
  const [wanted, setWanted] = useState<string[]>();
  const sending = useRef(Promise.resolve());
  const latest = useRef(wanted);

  async function send(ids: string[]): Promise<void> {
    if (latest.current !== ids) return;
    await client.reorderPolls(ids);
    await until(({ polls }) => polls.every((poll, index) => poll.id === ids[index]));
  }

  function reorder(polls: Poll[]): void {
    const ids = polls.map((poll) => poll.id);
    latest.current = ids;
    setWanted(ids);
    sending.current = sending.current.then(async () => {
      await attempt(() => send(ids));
      if (latest.current === ids) setWanted(undefined);
    });
  }

  const ordered = useMemo(
    () => (wanted ? [...state.polls].sort((a, b) => wanted.indexOf(a.id) - wanted.indexOf(b.id)) : state.polls),
    [state.polls, wanted],
  );
  return [ordered, reorder];
}
