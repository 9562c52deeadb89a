import { randomUUID } from 'node:crypto';
import type { Log } from '../runtime/log.ts';
import type { Channel } from '../storage/redis/bus.ts';
import type { Lease } from '../storage/redis/lease.ts';
import type { Store } from '../storage/store.ts';
import { type News, type NewsListener, watchNews } from './news.ts';

const TICK_MS = 400;
const SILENCE_MS = 1500;
/** A connection that a network drops without a word fails only minutes later. */
const HUNG_MS = 10_000;

/** Numbered within one run of one holder's stream, so that a gap shows. Without `news`, it is a heartbeat. */
export interface Bulletin {
  run: string;
  number: number;
  news?: News | undefined;
}

export interface FeedOptions {
  store: Store;
  log: Log;
  listener: NewsListener;
  channel: Channel<Bulletin>;
  /** Absent without Redis. */
  lease: Lease | undefined;
}

/**
 * Brings this process the news of every commit. The lease's holder watches the database and tells the others.
 * A process that hears nothing from a holder watches for itself.
 */
export class Feed {
  readonly #options: FeedOptions;
  readonly #timer: NodeJS.Timeout;
  #holding = false;
  #askingForLease = false;
  #stream: { stop: AbortController; startedAt: number; answeredAt: number } | undefined;
  #sent: Bulletin | undefined;
  #heard: { run: string; number: number; at: number } | undefined;
  #stopped = false;

  constructor(options: FeedOptions) {
    this.#options = options;
    options.channel.listen((bulletin) => this.#hear(bulletin));
    this.#timer = setInterval(() => this.#tick(), TICK_MS);
    this.#tick();
  }

  async stop(): Promise<void> {
    this.#stopped = true;
    clearInterval(this.#timer);
    this.#closeStream();
    await this.#options.lease?.release();
  }

  #tick(): void {
    void this.#askForLease();
    if (this.#stream && performance.now() - Math.max(this.#stream.startedAt, this.#stream.answeredAt) > HUNG_MS) {
      this.#options.log.warn({}, 'the change stream hangs and will be opened again');
      this.#closeStream();
    }
    const silent = !this.#heard || performance.now() - this.#heard.at > SILENCE_MS;
    if (!this.#stream && (this.#holding || silent)) void this.#watch();
    this.#tell();
  }

  async #askForLease(): Promise<void> {
    const { lease } = this.#options;
    if (!lease || this.#askingForLease) return;
    this.#askingForLease = true;
    this.#holding = await lease.hold();
    this.#askingForLease = false;
  }

  async #watch(): Promise<void> {
    const { store, log, listener } = this.#options;
    const stream = { stop: new AbortController(), startedAt: performance.now(), answeredAt: Number.NEGATIVE_INFINITY };
    this.#stream = stream;
    const alive = (): void => {
      stream.answeredAt = performance.now();
    };
    const heard = (news: News): void => {
      if (this.#stream === stream) this.#tell(news);
      listener.heard(news);
    };
    await watchNews(store, { resumed: () => listener.resumed(), alive, heard }, stream.stop.signal).catch((err) => {
      if (this.#stream === stream) log.warn({ err }, 'the change stream broke and will be opened again');
    });
    if (this.#stream === stream) this.#closeStream();
  }

  #closeStream(): void {
    this.#stream?.stop.abort();
    this.#stream = undefined;
    this.#sent = undefined;
  }

  #tell(news?: News): void {
    // A holder whose stream hangs must fall silent too, or the others would wait with it.
    if (!this.#holding || !this.#stream || performance.now() - this.#stream.answeredAt > SILENCE_MS) {
      this.#sent = undefined;
      return;
    }
    const { run = randomUUID(), number = 0 } = this.#sent ?? {};
    this.#sent = { run, number: number + 1 };
    this.#options.channel.send({ ...this.#sent, news });
  }

  #hear({ run, number, news }: Bulletin): void {
    if (this.#stopped || this.#holding) return;
    const unbroken = this.#heard?.run === run && this.#heard.number === number - 1;
    this.#heard = { run, number, at: performance.now() };
    // This process's own stream may have been behind the holder's.
    if (!unbroken || this.#stream) {
      this.#closeStream();
      this.#options.listener.resumed();
    }
    if (news) this.#options.listener.heard(news);
  }
}
