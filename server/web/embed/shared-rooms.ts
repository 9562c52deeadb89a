import {
  createVoterClient,
  dependable,
  type JwtSource,
  memoryStorage,
  normalizeCode,
  type Poll,
  TallyroomError,
  type VoterClient,
  type VoterStorage,
} from 'tallyroom-client';

/** Long enough for a re-render to put its elements back, and for a last tap to go out. */
const LINGER_MS = 3000;

/** Which room, and as whom. */
export interface Entry {
  room: string;
  invite: string | undefined;
  jwt: JwtSource | undefined;
  jwtUrl: string | undefined;
}

/** One socket, for all the elements that have the same entry. */
export interface SharedRoom {
  client: VoterClient;
  drafts: VoterStorage;
  /** The client's `load`, once for all who ask together. */
  load(poll: string): Promise<Poll>;
}

export function isSameEntry(a: Entry, b: Entry): boolean {
  const sameVoter = a.invite === b.invite && a.jwt === b.jwt && a.jwtUrl === b.jwtUrl;
  return sameVoter && normalizeCode(a.room) === normalizeCode(b.room);
}

async function fetchToken(url: string): Promise<string> {
  const response = await fetch(url, { cache: 'no-store' });
  if (response.ok) return (await response.text()).trim();
  const passing = response.status >= 500 || response.status === 408 || response.status === 429;
  throw new TallyroomError({ code: passing ? 'unavailable' : 'forbidden', message: `${url} gave ${response.status}.` });
}

function open(server: string, { room, invite, jwt: given, jwtUrl }: Entry): SharedRoom {
  const jwt = given ?? (jwtUrl === undefined ? undefined : () => fetchToken(jwtUrl));
  const client = createVoterClient(server, room, { invite, jwt });
  // A visitor is told in their own language. The page's author needs the exact cause.
  client.ready.catch(({ code, message }) => code !== 'closed' && console.warn(`Tallyroom, room ${room}: ${message}`));
  const loading = new Map<string, Promise<Poll>>();
  return {
    client,
    // What one person has half written stays out of the next one's form, on a shared browser.
    drafts: invite || jwt ? memoryStorage() : dependable(),
    load(poll) {
      const loaded = loading.get(poll) ?? client.load(poll).finally(() => loading.delete(poll));
      loading.set(poll, loaded);
      return loaded;
    },
  };
}

/** An element's hold on a room. */
export interface Lease {
  entry: Entry;
  room: SharedRoom;
  release(): void;
}

/** The page's sockets to one server. Each closes soon after its last element has left. */
export class SharedRooms {
  readonly #server: string;
  readonly #held = new Set<{ entry: Entry; room: SharedRoom; users: number }>();

  constructor(server: string) {
    this.#server = server;
  }

  lease(entry: Entry): Lease {
    const live = [...this.#held].filter(({ room }) => room.client.getState().status !== 'closed');
    const held = live.find((each) => isSameEntry(each.entry, entry)) ?? {
      entry,
      room: open(this.#server, entry),
      users: 0,
    };
    this.#held.add(held);
    held.users++;
    const leave = (): void => {
      if (--held.users > 0) return;
      this.#held.delete(held);
      held.room.client.close();
    };
    return { entry, room: held.room, release: () => void setTimeout(leave, LINGER_MS) };
  }
}
