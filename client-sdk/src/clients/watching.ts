import type { Item, ItemUpdate } from '../../../model/index.ts';
import type { Connection } from '../connection/connection.ts';
import { deliver } from '../connection/delivery.ts';
import type { Store } from '../state/store.ts';
import { checkKeys, inParts } from './watch-keys.ts';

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

interface Lookup {
  keys: Set<string>;
  found: Promise<Item[]>;
}

/** Follows keys for as long as some caller wants them, and asks for them again after each reconnect. */
export function createWatching(connection: Connection, { dispatch }: Store): Watching {
  // By poll and key. A key is `renewable` once a lookup has answered; until then, that lookup does the retrying.
  const polls = new Map<string, Map<string, { callers: number; renewable: boolean }>>();
  const gathering = new Map<string, Lookup>();
  let renewals = 0;

  const follows = (poll: string, key: string): boolean => polls.get(poll)?.has(key) ?? false;

  function receive(update: ItemUpdate): void {
    const items = update.items.filter(({ key }) => key === undefined || follows(update.poll, key));
    dispatch({ type: 'items', update: { ...update, items } });
  }

  async function lookUp(poll: string, asked: Iterable<string>): Promise<Item[]> {
    const ask = async (keys: string[]): Promise<Item[]> => {
      const { version, items, unknown } = await connection.request('watch', { poll, keys });
      for (const key of keys) {
        const entry = polls.get(poll)?.get(key);
        if (entry) entry.renewable = true;
      }
      dispatch({ type: 'unwatched', poll, keys: unknown });
      receive({ poll, version, items, gone: [] });
      return items;
    };
    return (await Promise.all(inParts([...asked].filter((key) => follows(poll, key))).map(ask))).flat();
  }

  /** Fifty buttons that appear in one tick share one lookup. */
  function nextLookup(poll: string): Lookup {
    const keys = new Set<string>();
    const found = Promise.resolve().then(() => {
      gathering.delete(poll);
      return deliver(connection, { send: () => lookUp(poll, keys) }) as Promise<Item[]>;
    });
    gathering.set(poll, { keys, found });
    return { keys, found };
  }

  async function watch(poll: string, asked: readonly string[]): Promise<Watched> {
    const keys = [...new Set(asked)];
    const followed = polls.get(poll) ?? new Map();
    checkKeys(keys, followed);
    polls.set(poll, followed);
    const lookup = gathering.get(poll) ?? nextLookup(poll);
    for (const key of keys) {
      const entry = followed.get(key) ?? { callers: 0, renewable: false };
      entry.callers++;
      followed.set(key, entry);
      lookup.keys.add(key);
    }
    try {
      const byKey = new Map((await lookup.found).map((item) => [item.key, item]));
      return { items: keys.flatMap((key) => byKey.get(key) ?? []), unknown: keys.filter((key) => !byKey.has(key)) };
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
      send: () => Promise.all(inParts(keys()).map((part) => connection.request('unwatch', { poll, keys: part }))),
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
