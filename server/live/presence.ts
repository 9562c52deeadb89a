import { randomUUID } from 'node:crypto';
import type { Channel } from '../storage/redis/bus.ts';

const TICK_MS = 500;
const HEARTBEAT_MS = 2000;
const EXPIRY_MS = 7000;

/** One process's whole share of the head counts, by room. */
export interface Share {
  process: string;
  counts: Array<[room: string, count: number]>;
}

/** Head counts, summed over processes and never stored. The share of a process that falls silent expires. */
export class Presence {
  readonly #process = randomUUID();
  readonly #channel: Channel<Share>;
  readonly #onChange: (room: string) => void;
  readonly #own = new Map<string, number>();
  readonly #others = new Map<string, { counts: Map<string, number>; heardAt: number }>();
  readonly #changed = new Set<string>();
  readonly #timer = setInterval(() => this.#tick(), TICK_MS);
  #sendAt = 0;

  constructor(channel: Channel<Share>, onChange: (room: string) => void) {
    this.#channel = channel;
    this.#onChange = onChange;
    channel.listen(({ process, counts }) => this.#replaceShare(process, new Map(counts)));
  }

  total(room: string): number {
    let total = this.#own.get(room) ?? 0;
    for (const { counts } of this.#others.values()) total += counts.get(room) ?? 0;
    return total;
  }

  set(room: string, count: number): void {
    if (count === (this.#own.get(room) ?? 0)) return;
    if (count === 0) this.#own.delete(room);
    else this.#own.set(room, count);
    this.#changed.add(room);
    this.#sendAt = 0;
  }

  stop(): void {
    clearInterval(this.#timer);
    this.#channel.send({ process: this.#process, counts: [] });
  }

  #replaceShare(process: string, counts: Map<string, number>): void {
    const before = this.#others.get(process)?.counts;
    for (const room of [...(before?.keys() ?? []), ...counts.keys()]) {
      if (before?.get(room) !== counts.get(room)) this.#changed.add(room);
    }
    if (counts.size === 0) this.#others.delete(process);
    else this.#others.set(process, { counts, heardAt: performance.now() });
  }

  #tick(): void {
    const now = performance.now();
    if (now >= this.#sendAt) {
      this.#channel.send({ process: this.#process, counts: [...this.#own] });
      this.#sendAt = now + HEARTBEAT_MS;
    }
    for (const [process, { heardAt }] of this.#others)
      if (now - heardAt > EXPIRY_MS) this.#replaceShare(process, new Map());
    for (const room of this.#changed) this.#onChange(room);
    this.#changed.clear();
  }
}
