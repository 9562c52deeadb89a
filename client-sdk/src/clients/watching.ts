import type { Connection } from '../connection/connection.ts';
import { deliver, sendable } from '../connection/delivery.ts';
import type { Item, ItemUpdate } from '../protocol/index.ts';
import type { Store } from '../state/store.ts';

/** What a lookup by keys found. */
export interface Watched {
  /** The items under the keys, as they are now. */
  items: Item[];
  /** Keys with no item so far. They are followed too. */
  unknown: string[];
}

/** The keys that a client follows. */
export interface Watching {
  watch: (poll: string, keys: readonly string[]) => Promise<Watched>;
  unwatch: (poll: string, keys: readonly string[]) => void;
  /** Takes the server's news, less that of keys given up while it was on its way. */
  receive: (update: ItemUpdate) => void;
}

/** Follows keys for as long as some caller wants them, and asks for them again after each reconnect. */
export function createWatching(connection: Connection, { dispatch }: Store): Watching {
  // By poll and key. A key is `renewable` once a lookup has answered; until then, that lookup does the retrying.
  const polls = new Map<string, Map<string, { callers: number; renewable: boolean }>>();
  let renewals = 0;

  const follows = (poll: string, key: string): boolean => polls.get(poll)?.has(key) ?? false;

  function receive(update: ItemUpdate): void {
    const items = update.items.filter(({ key }) => key === undefined || follows(update.poll, key));
    dispatch({ type: 'items', update: { ...update, items } });
  }

  async function lookUp(poll: string, asked: readonly string[]): Promise<Watched> {
    const keys = asked.filter((key) => follows(poll, key));
    if (keys.length === 0) return { items: [], unknown: [] };
    const { version, items, unknown } = await connection.request('watch', { poll, keys });
    for (const key of keys) {
      const entry = polls.get(poll)?.get(key);
      if (entry) entry.renewable = true;
    }
    dispatch({ type: 'unwatched', poll, keys: unknown });
    receive({ poll, version, items, gone: [] });
    return { items, unknown };
  }

  async function watch(poll: string, asked: readonly string[]): Promise<Watched> {
    const keys = [...new Set(asked)].map(sendable);
    const followed = polls.get(poll) ?? new Map();
    polls.set(poll, followed);
    for (const key of keys) {
      const entry = followed.get(key) ?? { callers: 0, renewable: false };
      entry.callers++;
      followed.set(key, entry);
    }
    try {
      return (await deliver(connection, { send: () => lookUp(poll, keys) })) as Watched;
    } catch (error) {
      unwatch(poll, keys);
      throw error;
    }
  }

  function unwatch(poll: string, asked: readonly string[]): void {
    const followed = polls.get(poll);
    const dropped = [...new Set(asked)].filter((key) => {
      const entry = followed?.get(key);
      return entry && --entry.callers === 0 && followed?.delete(key);
    });
    dispatch({ type: 'unwatched', poll, keys: dropped });
    const keys = (): string[] => dropped.filter((key) => !follows(poll, key));
    deliver(connection, {
      // A new connection follows nothing, so there is nothing to tell it.
      isWanted: () => connection.isUp() && keys().length > 0,
      send: () => connection.request('unwatch', { poll, keys: keys() }),
    }).catch(() => {});
  }

  connection.onChange(() => {
    if (!connection.isUp()) return;
    const renewal = ++renewals;
    for (const [poll, followed] of polls) {
      const keys = [...followed].filter(([, { renewable }]) => renewable).map(([key]) => key);
      deliver(connection, { isWanted: () => renewal === renewals, send: () => lookUp(poll, keys) }).catch(() => {
        if (!connection.ending()) dispatch({ type: 'unwatched', poll, keys });
      });
    }
  });

  return { watch, unwatch, receive };
}
