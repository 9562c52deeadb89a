import type { ItemResults, PlayerPage, Poll } from 'tallyroom-client';
import { useHost } from '../host-context.ts';
import { useFetched } from '../ui/use-fetched.ts';

/** All audience text in the room that waits for approval. */
export interface Waiting {
  polls: Array<{ poll: Poll } & NonNullable<ItemResults['moderation']>>;
  nicknames: PlayerPage | undefined;
  /** Nicknames count only as far as their first page. */
  total: number;
}

export function useWaiting(): Waiting {
  const { client, state, room } = useHost();
  const nicknames = useFetched(() => client.listPlayers({ state: 'pending' }), room.code, state.playersVersion).value;
  const polls = state.polls.flatMap((poll) => {
    const results = state.results[poll.id];
    const moderation = results && 'moderation' in results ? results.moderation : undefined;
    return moderation?.pending ? [{ poll, ...moderation }] : [];
  });
  const total = polls.reduce((sum, { pending }) => sum + pending, nicknames?.players.length ?? 0);
  return { polls, nicknames, total };
}
