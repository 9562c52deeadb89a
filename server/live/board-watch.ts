import { setTimeout as sleep } from 'node:timers/promises';
import type { ItemEntry, StoredItem } from '../../model/documents.ts';
import { type Item, type ItemUpdate, LIMITS } from '../../model/index.ts';
import { Refusal } from '../../model/refusal.ts';
import type { PollRef } from '../../model/row-ids.ts';
import { itemUpdateView } from '../../model/views.ts';
import { Batcher } from '../runtime/batcher.ts';
import { CatchUp } from '../runtime/catch-up.ts';
import { AUDIENCE_PACE, restAfter } from '../runtime/pacer.ts';
import { type ItemReading, readItemsWithPoll } from '../storage/items.ts';
import { readPoll } from '../storage/polls.ts';
import type { RoomSocket } from './audience.ts';
import type { RoomContext } from './room-context.ts';

const MAX_FOLLOWED = LIMITS.watchedKeys + LIMITS.itemsPerVoter;

/** How a socket last saw an item, and at which version of the poll. */
interface Seen {
  version: number;
  /** Undefined while the socket may not see it, or it does not exist. */
  look?: string | undefined;
}

/** All that can change in an item. */
function lookOf({ votes, state, pinned, answered }: Item): string {
  return [votes, state, pinned, answered].join();
}

/** Keeps sockets up to date on single items of one board, reading and sending only those that changed. */
export class BoardWatch {
  readonly #context: RoomContext;
  readonly #ref: PollRef;
  readonly #socketsByItem = new Map<string, Set<RoomSocket>>();
  readonly #itemsBySocket = new Map<RoomSocket, Map<string, Seen>>();
  readonly #changes: CatchUp;
  readonly #lookups: Batcher<{ socket: RoomSocket; ids: string[] }, ItemReading>;

  constructor(context: RoomContext, board: string) {
    const { store, log, mirror } = context;
    const ref = { room: context.code, poll: board };
    this.#context = context;
    this.#ref = ref;
    this.#changes = new CatchUp({
      name: 'following items',
      log,
      latest: () => mirror.poll(ref.poll)?.version ?? 0,
      work: (since) => this.#sendChanges(since),
    });
    this.#lookups = new Batcher({
      maxBatch: () => 200,
      inTurn: (read) => context.inTurn('voters', read),
      isWanted: ({ socket }) => socket.connected,
      async run(lookups) {
        const requests = lookups.map(({ ids }) => ids);
        const board = await readPoll(store, ref);
        const { poll, items } = await readItemsWithPoll(store, board, (table) => table.pick(requests.flat()));
        const found = new Map(items.map((item) => [item.id, item]));
        return requests.map((ids) => ({ poll, items: ids.flatMap((id) => found.get(id) ?? []) }));
      },
    });
  }

  get idle(): boolean {
    return this.#itemsBySocket.size === 0;
  }

  /** Looks items up, and follows them from then on, whether or not they exist yet. */
  async watch(socket: RoomSocket, ids: string[]): Promise<ItemUpdate> {
    const reading = await this.#lookups.add({ socket, ids });
    if (new Set([...(this.#itemsBySocket.get(socket)?.keys() ?? []), ...ids]).size > MAX_FOLLOWED) {
      throw new Refusal('invalid', `A socket can watch at most ${LIMITS.watchedKeys} keys of a board.`);
    }
    return this.follow(socket, ids, reading);
  }

  /** Follows items from this reading on. The caller sends the socket what this returns. */
  follow(socket: RoomSocket, ids: string[], reading: ItemReading): ItemUpdate {
    const update = this.#view(socket, reading);
    if (socket.disconnected) return update;
    const { version } = update;
    const looks = new Map(update.items.map((item) => [item.id, lookOf(item)]));
    const followed = this.#itemsBySocket.get(socket) ?? new Map<string, Seen>();
    this.#itemsBySocket.set(socket, followed);
    for (const id of ids) {
      const [seen, look] = [followed.get(id), looks.get(id)];
      // If a newer event has overtaken this reading, the client may hold either, and is told again.
      followed.set(id, { version, look: seen && seen.version > version && seen.look !== look ? 'unknown' : look });
      this.#socketsByItem.set(id, (this.#socketsByItem.get(id) ?? new Set<RoomSocket>()).add(socket));
    }
    this.#changes.request(version);
    return update;
  }

  unfollow(socket: RoomSocket, ids: string[] = [...(this.#itemsBySocket.get(socket)?.keys() ?? [])]): void {
    const followed = this.#itemsBySocket.get(socket);
    for (const id of ids) {
      followed?.delete(id);
      const sockets = this.#socketsByItem.get(id);
      sockets?.delete(socket);
      if (sockets?.size === 0) this.#socketsByItem.delete(id);
    }
    if (followed?.size === 0) this.#itemsBySocket.delete(socket);
  }

  boardChanged(): void {
    this.#changes.check();
  }

  /** For when what everyone may see has changed. */
  resendAll(): void {
    this.#changes.request();
  }

  /** For when what one socket may see has changed. */
  resendTo(socket: RoomSocket): void {
    const ids = this.#itemsBySocket.get(socket);
    if (!ids) return;
    this.#lookups.add({ socket, ids: [...ids.keys()] }).then(
      (reading) => this.#sendNews(socket, reading),
      () => socket.connected && this.resendAll(),
    );
  }

  stop(): void {
    this.#changes.stop();
  }

  #view(socket: RoomSocket, { poll, items }: ItemReading): ItemUpdate {
    const { audience } = this.#context;
    return itemUpdateView(poll, items, audience.viewerAt(socket, poll._id), audience.voterAt(socket));
  }

  /** Sends only what looks different to this socket. Any other event would tell it that a hidden vote was cast. */
  #sendNews(socket: RoomSocket, reading: ItemReading): void {
    const { poll, version, ...view } = this.#view(socket, reading);
    const isNews = (id: string, look?: string): boolean => {
      const seen = this.#itemsBySocket.get(socket)?.get(id);
      if (!seen || version < seen.version) return false;
      const differs = look !== seen.look;
      Object.assign(seen, { version, look });
      return differs;
    };
    const items = view.items.filter((item) => isNews(item.id, lookOf(item)));
    const gone = view.gone.filter((id) => isNews(id));
    if (items.length + gone.length > 0) socket.emit('items', { poll, version, items, gone });
  }

  async #sendChanges(since: number): Promise<number> {
    const { store, mirror } = this.#context;
    const board = mirror.poll(this.#ref.poll) ?? (await readPoll(store, this.#ref));
    const isNews = ({ id, version }: ItemEntry): boolean => version > since && this.#socketsByItem.has(id);
    const { poll, items } = await readItemsWithPoll(store, board, (table) => table.filter(isNews));

    const started = performance.now();
    const bySocket = new Map<RoomSocket, StoredItem[]>();
    for (const item of items) {
      for (const socket of this.#socketsByItem.get(item.id) ?? []) {
        if (!bySocket.has(socket)) bySocket.set(socket, []);
        bySocket.get(socket)?.push(item);
      }
    }
    for (const [socket, changed] of bySocket) this.#sendNews(socket, { poll, items: changed });
    await sleep(restAfter(performance.now() - started, AUDIENCE_PACE), undefined, { ref: false });
    return poll.version;
  }
}
