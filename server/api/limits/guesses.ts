import type { EventEmitter } from 'node:events';
import type { IncomingMessage } from 'node:http';
import { LRUCache } from 'lru-cache';
import { Refusal } from '../../../model/refusal.ts';
import { hashKey } from '../../access/secrets.ts';
import { addressReader, type TrustProxy } from './address.ts';
import { SERVER_LIMITS } from './server-limits.ts';

const COST_MS = 1000 / SERVER_LIMITS.guessesPerSecond;
const FREE_MS = SERVER_LIMITS.freeGuesses * COST_MS;
const MAX_WAIT_MS = SERVER_LIMITS.guessWaitSeconds * 1000;

/** Someone shows a code, a key, or both. */
export interface Attempt {
  request: IncomingMessage;
  /** Emits `close` when they hang up. */
  connection: EventEmitter;
  isOpen(): boolean;
  code: string | undefined;
  key: string | undefined;
}

function isWrongGuess(error: unknown): boolean {
  return error instanceof Refusal && (error.code === 'not_found' || error.code === 'forbidden');
}

/** A latecomer at a locked door, or the holder of a lapsed credential, had the right code and guessed nothing. */
function isHonest({ reason }: Refusal): boolean {
  return reason !== undefined && reason !== 'invite_invalid' && reason !== 'jwt_invalid';
}

/**
 * Slows guessing by making an address that has failed often wait for its verdicts. Right ones wait as long as wrong
 * ones, or a guesser would take silence for "wrong" and hang up. What an address has already proven never waits.
 */
export class Guesses {
  readonly #addressOf: (request: IncomingMessage) => string;
  /** When each address will have paid for its failures. */
  readonly #paidAt = new LRUCache<string, number>({ max: SERVER_LIMITS.remembered });
  readonly #proven = new LRUCache<string, true>({ max: SERVER_LIMITS.remembered });
  readonly #waiting = new Map<EventEmitter, () => void>();
  readonly #onWrong: () => void;

  constructor(trustProxy: TrustProxy, onWrong: () => void) {
    this.#addressOf = addressReader(trustProxy);
    this.#onWrong = onWrong;
  }

  /** Gives what `verify` gives, when it is due. It may call `verify` twice. */
  async check<Verdict>(attempt: Attempt, verify: () => Promise<Verdict>): Promise<Verdict> {
    const address = this.#addressOf(attempt.request);
    const place = `${address} ${attempt.code}`;
    const claim = attempt.key === undefined ? place : `${place} ${hashKey(attempt.key)}`;
    if (this.#proven.get(claim)) return verify();

    // The wait is settled after the verdict, so that attempts sent together cannot all pass as the first.
    let verdict = await verify().catch(async (error: unknown) => {
      if (!isWrongGuess(error)) throw error;
      await this.#wait(attempt, isHonest(error as Refusal) ? this.#waitOf(address) : this.#charge(address));
      throw error;
    });
    const waitMs = this.#waitOf(address);
    if (waitMs > 0) {
      await this.#wait(attempt, waitMs);
      // What was read before the wait is stale.
      verdict = await verify();
    }
    this.#proven.set(place, true).set(claim, true);
    return verdict;
  }

  /** Turns away those who wait, so that they do not hold up a stop. */
  release(): void {
    for (const turnAway of this.#waiting.values()) turnAway();
  }

  #waitOf(address: string): number {
    return (this.#paidAt.get(address) ?? 0) - performance.now() - FREE_MS;
  }

  /** Returns the wait from before the charge, which is what a right attempt would have had. */
  #charge(address: string): number {
    const waitMs = this.#waitOf(address);
    const owedMs = Math.max(0, waitMs + FREE_MS) + COST_MS;
    this.#paidAt.set(address, performance.now() + Math.min(owedMs, FREE_MS + MAX_WAIT_MS));
    this.#onWrong();
    return waitMs;
  }

  /** Rejects if they hang up: whoever does not sit out the wait learns nothing and proves nothing. */
  async #wait({ connection, isOpen }: Attempt, ms: number): Promise<void> {
    if (ms <= 0) return;
    const refusal = new Refusal('rate_limited', 'Many wrong codes or keys came from this address. Try again.');
    // One to a connection, or pipelined requests would share a wait.
    if (!isOpen() || this.#waiting.has(connection)) throw refusal;
    await new Promise<void>((resolve, reject) => {
      const end = (settle: () => void): void => {
        clearTimeout(timer);
        connection.off('close', turnAway);
        this.#waiting.delete(connection);
        settle();
      };
      const turnAway = (): void => end(() => reject(refusal));
      const timer = setTimeout(end, ms, resolve);
      connection.on('close', turnAway);
      this.#waiting.set(connection, turnAway);
    });
  }
}
