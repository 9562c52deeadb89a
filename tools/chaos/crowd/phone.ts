import { setTimeout as sleep } from 'node:timers/promises';
import { backoff } from '../../../client-sdk/src/connection/backoff.ts';
import { Client, type Frame, payloadOf } from '../../bench/load/client.ts';
import type { Results, Screen, Send, Submit } from '../checker/history.ts';
import type { Dice } from '../dice.ts';
import { inTime } from '../until.ts';
import { type Choice, nextChoice, type Talk } from './talk.ts';

/** The SDK's defaults. */
const REPLY_MS = 15_000;
const SNAPSHOT_MS = 30_000;
const TEMPORARY = [undefined, 'unavailable', 'rate_limited'];
/** Reading this much of each `results` frame, and no more, is what makes a phone cheap. */
const RESULTS_HEAD = /^42\["results",\{"poll":"([^"]+)","version":(\d+)/;

type Reply = { ok: boolean; code?: string; item?: { id: string } };

/** A voter on the benchmark's thin client. Like the SDK, it comes back by itself and sends a vote until it is answered. */
export class Phone {
  /** Also its secret. */
  readonly name: string;
  readonly sends: Send[] = [];
  readonly submits: Submit[] = [];
  /** Votes, each counted once however often it was sent. */
  acknowledged = 0;
  /** Whether it waits for an answer. */
  busy = false;
  readonly #talk: Talk;
  readonly #dice: Dice;
  readonly #seen: Screen['seen'] = [];
  readonly #results = new Map<string, { version: number; read(): Results }>();
  readonly #waitingForLine: Array<() => void> = [];
  #client: Client | undefined;
  #connected = false;
  #closed = false;
  #seq = 0;

  constructor(name: string, talk: Talk, dice: Dice) {
    this.name = name;
    this.#talk = talk;
    this.#dice = dice;
    void this.#stayConnected();
  }

  get connected(): boolean {
    return this.#connected;
  }

  version(poll: string): number {
    return this.#results.get(poll)?.version ?? 0;
  }

  screen(): Screen {
    const shows = [...this.#results].map(([poll, { read }]) => [poll, read()]);
    return { name: this.name, seen: this.#seen, shows: Object.fromEntries(shows) };
  }

  /** Mostly a vote. Now and then it is sent twice at once, an old one comes again, or a board gets a new item. */
  async tap(): Promise<void> {
    this.busy = true;
    const choice = nextChoice(this.#talk, this.#dice);
    const roll = this.#dice.below(20);
    const earlier = this.sends.filter(({ poll }) => poll === choice.poll);
    if (roll === 0 && earlier.length > 0) {
      const { poll, item, answer, seq } = this.#dice.pick(earlier);
      await this.#vote({ poll, item, answer }, seq);
    } else if (roll >= 18 && choice.item) {
      await this.#submit();
    } else {
      const seq = ++this.#seq;
      const replies = await Promise.all(Array.from({ length: roll === 1 ? 2 : 1 }, () => this.#vote(choice, seq)));
      if (replies.some((reply) => reply?.ok)) this.acknowledged++;
    }
    this.busy = false;
  }

  close(): void {
    this.#closed = true;
    this.#client?.close();
  }

  #vote(choice: Choice, seq: number): Promise<Reply | undefined> {
    return this.#deliver('vote', { ...choice, seq }, this.sends);
  }

  async #submit(): Promise<void> {
    const { id, items } = this.#talk.polls.board;
    const key = String(++this.#seq);
    const reply = await this.#deliver('submit', { poll: id, key, text: `Item ${key} of ${this.name}` }, this.submits);
    if (reply?.item) items.push(reply.item.id);
  }

  async #deliver(event: string, payload: object, record: object[]): Promise<Reply | undefined> {
    for (let failures = 0; !this.#closed; failures++) {
      while (!this.#connected) await new Promise<void>((resolve) => this.#waitingForLine.push(resolve));
      const client = this.#client as Client;
      const sent = { ...payload, voter: this.name, at: performance.now(), reply: undefined as string | undefined };
      record.push(sent);
      const reply = await inTime<Reply>('a reply', client.request(event, payload), REPLY_MS).catch(() => undefined);
      if (reply) sent.reply = reply.ok ? 'ok' : reply.code;
      else client.close();
      if (!TEMPORARY.includes(sent.reply)) return reply;
      await sleep(backoff(failures, Math.random()));
    }
  }

  async #stayConnected(): Promise<void> {
    for (let failures = 0; !this.#closed; failures++) {
      const { url, code } = this.#talk.room;
      const client = new Client(url, { room: code, voter: this.name });
      this.#client = client;
      client.onSnapshot = (frame) => this.#hearSnapshot(frame);
      client.onResults = (frame) => this.#hearResults(frame);
      const lost = new Promise<void>((resolve) => {
        client.onClose = resolve;
      });
      this.#connected = await inTime('a snapshot', client.connect(), SNAPSHOT_MS).then(
        () => true,
        () => false,
      );
      if (this.#connected) {
        failures = 0;
        for (const resume of this.#waitingForLine.splice(0)) resume();
        await lost;
        this.#connected = false;
      }
      client.close();
      await sleep(backoff(failures, Math.random()));
    }
  }

  #hearSnapshot(frame: Frame): void {
    this.#results.clear();
    for (const results of payloadOf<{ results: Array<Results & { poll: string }> }>(frame).results) {
      this.#keep(results.poll, results.version, frame, () => results);
    }
  }

  #hearResults(frame: Frame): void {
    const head = RESULTS_HEAD.exec(frame.bytes.toString('latin1', 0, 80));
    if (!head) throw new Error(`Results begin in another way: ${frame.bytes.subarray(0, 80)}`);
    this.#keep(head[1] as string, Number(head[2]), frame, () => payloadOf(frame));
  }

  #keep(poll: string, version: number, { at }: Frame, read: () => Results): void {
    this.#seen.push({ of: 'results', poll, version, at });
    this.#results.set(poll, { version, read });
  }
}
