import { setTimeout as sleep } from 'node:timers/promises';
import { type ItemUpdate, LIMITS } from 'tallyroom-client/protocol';
import { type ItemReading, readChangesWithPoll, readItemsWithPoll } from '../items/item-reading.ts';
import { Refusal } from '../refusal.ts';
import type { ItemDoc } from '../storage/documents.ts';
import type { PollRef } from '../storage/polls.ts';
import { rowId } from '../storage/row-ids.ts';
import { Batcher } from '../timing/batcher.ts';
import { Follower } from '../timing/follower.ts';
import { AUDIENCE_PACE, restAfter } from '../timing/pacer.ts';
import { itemUpdateView } from '../views/item-view.ts';
import type { RoomSocket } from './group.ts';
import type { RoomContext } from './room-context.ts';

const MAX_FOLLOWED = LIMITS.watchedKeys + LIMITS.itemsPerVoter;

/** Keeps sockets up to date on single items of one board, at a cost that follows what changed and not the board's size. */
export class BoardWatch {
  readonly #context: RoomContext;
  readonly #ref: PollRef;
  readonly #socketsByItem = new Map<string, Set<RoomSocket>>();
  readonly #itemsBySocket = new Map<RoomSocket, Set<string>>();
  readonly #follower: Follower;
  readonly #lookups: Batcher<string[], ItemReading>;

  constructor(context: RoomContext, board: string) {
    const { store, log, mirror } = context;
    const ref = { room: context.code, poll: board };
    this.#context = context;
    this.#ref = ref;
    this.#follower = new Follower({
      name: 'following items',
      log,
      latest: () => mirror.poll(ref.poll)?.version ?? 0,
      catchUp: (since) => this.#sendChanges(since),
    });
    this.#lookups = new Batcher({
      maxBatch: 200,
      async run(_key, requests) {
        const { poll, items } = await readItemsWithPoll(store, ref, new Set(requests.flat()));
        const found = new Map(items.map((item) => [item._id, item]));
        return requests.map((ids) => ({ poll, items: ids.flatMap((id) => found.get(rowId(ref.poll, id)) ?? []) }));
      },
    });
  }

  get idle(): boolean {
    return this.#itemsBySocket.size === 0;
  }

  /** Looks items up, and follows them from then on, whether or not they exist yet. */
  async watch(socket: RoomSocket, ids: string[]): Promise<ItemUpdate> {
    const reading = await this.#lookups.add('', ids);
    if (new Set([...(this.#itemsBySocket.get(socket) ?? []), ...ids]).size > MAX_FOLLOWED) {
      throw new Refusal('invalid', `A socket can watch at most ${LIMITS.watchedKeys} keys of a board.`);
    }
    this.follow(socket, ids, reading.poll.version);
    return this.view(socket, reading);
  }

  /** For a socket that has seen these items as they stood at `version`. */
  follow(socket: RoomSocket, ids: string[], version: number): void {
    if (socket.disconnected) return;
    const followed = this.#itemsBySocket.get(socket) ?? new Set();
    this.#itemsBySocket.set(socket, followed);
    for (const id of ids) {
      followed.add(id);
      this.#socketsByItem.set(id, (this.#socketsByItem.get(id) ?? new Set<RoomSocket>()).add(socket));
    }
    this.#follower.from(version);
  }

  unfollow(socket: RoomSocket, ids: string[] = [...(this.#itemsBySocket.get(socket) ?? [])]): void {
    const followed = this.#itemsBySocket.get(socket);
    for (const id of ids) {
      followed?.delete(id);
      const sockets = this.#socketsByItem.get(id);
      sockets?.delete(socket);
      if (sockets?.size === 0) this.#socketsByItem.delete(id);
    }
    if (followed?.size === 0) this.#itemsBySocket.delete(socket);
  }

  view(socket: RoomSocket, { poll, items }: ItemReading): ItemUpdate {
    const { audience } = this.#context;
    return itemUpdateView(poll, items, audience.viewerAt(socket, poll._id), audience.voterAt(socket));
  }

  poke(): void {
    this.#follower.poke();
  }

  /** For when what everyone may see has changed. */
  resendAll(): void {
    this.#follower.from(0);
  }

  /** For when what one socket may see has changed. */
  resendTo(socket: RoomSocket): void {
    const ids = this.#itemsBySocket.get(socket);
    if (!ids) return;
    this.#lookups.add('', [...ids]).then(
      (reading) => socket.emit('items', this.view(socket, reading)),
      () => this.resendAll(),
    );
  }

  stop(): void {
    this.#follower.stop();
  }

  async #sendChanges(since: number): Promise<number> {
    const { store } = this.#context;
    const { poll, items } = await (since === 0
      ? readItemsWithPoll(store, this.#ref, this.#socketsByItem.keys())
      : readChangesWithPoll(store, this.#ref, since));

    const started = performance.now();
    const bySocket = new Map<RoomSocket, ItemDoc[]>();
    for (const item of items) {
      for (const socket of this.#socketsByItem.get(item.id) ?? []) {
        if (!bySocket.has(socket)) bySocket.set(socket, []);
        bySocket.get(socket)?.push(item);
      }
    }
    for (const [socket, changed] of bySocket) socket.emit('items', this.view(socket, { poll, items: changed }));
    await sleep(restAfter(performance.now() - started, AUDIENCE_PACE), undefined, { ref: false });
    return poll.version;
  }
}
