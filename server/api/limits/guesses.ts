import type { EventEmitter } from 'node:events';
import type { IncomingMessage } from 'node:http';
import proxyAddr from '@fastify/proxy-addr';
import ipaddr from 'ipaddr.js';
import { LRUCache } from 'lru-cache';
import { Refusal } from '../../../model/refusal.ts';
import { hashKey } from '../../access/secrets.ts';
import { SERVER_LIMITS } from './server-limits.ts';

const COST_MS = 1000 / SERVER_LIMITS.guessesPerSecond;
const FREE_MS = SERVER_LIMITS.freeGuesses * COST_MS;
const MAX_WAIT_MS = SERVER_LIMITS.guessWaitSeconds * 1000;

/** Whose forwarded headers count: everyone's, nobody's, or those of these addresses and ranges. */
export type TrustProxy = boolean | string[];

/** A /56, which is what one subscriber commonly gets. */
const IPV6_PREFIX_BYTES = 7;

function networkOf(address: string): string {
  if (!ipaddr.isValid(address)) return 'unknown';
  const parsed = ipaddr.process(address);
  return parsed.toByteArray().slice(0, IPV6_PREFIX_BYTES).join('.');
}

/** Returns the function that names where a request comes from. */
export function addressReader(trustProxy: TrustProxy): (request: IncomingMessage) => string {
  const trusts = Array.isArray(trustProxy) ? proxyAddr.compile(trustProxy) : (): boolean => trustProxy;
  // Some proxies add the client's port.
  return (request) => networkOf((proxyAddr(request, trusts) ?? '').replace(/^(?:\[(.+)\]|([\d.]+)):\d+$/, '$1$2'));
}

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

/** A newcomer to a locked room, or the holder of an expired credential, had the right code and guessed nothing. */
function hadRightCode({ reason }: Refusal): boolean {
  return reason !== undefined && reason !== 'invite_invalid' && reason !== 'jwt_invalid';
}

/**
 * Slows guessing by making an address that has failed often wait for its answers. A right guess waits as long as a wrong
 * one, or a guesser would take silence for "wrong" and hang up. What an address has already proven never waits.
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
  async check<Result>(attempt: Attempt, verify: () => Promise<Result>): Promise<Result> {
    const address = this.#addressOf(attempt.request);
    const place = `${address} ${attempt.code}`;
    const claim = attempt.key === undefined ? place : `${place} ${hashKey(attempt.key)}`;
    if (this.#proven.get(claim)) return verify();

    // The wait is settled after the result, so that attempts sent together cannot all pass as the first.
    let result = await verify().catch(async (error: unknown) => {
      if (!isWrongGuess(error)) throw error;
      await this.#wait(attempt, hadRightCode(error as Refusal) ? this.#waitOf(address) : this.#charge(address));
      throw error;
    });
    const waitMs = this.#waitOf(address);
    if (waitMs > 0) {
      await this.#wait(attempt, waitMs);
      // What was read before the wait is stale.
      result = await verify();
    }
    this.#proven.set(place, true).set(claim, true);
    return result;
  }

  /** Refuses those who wait, so that they do not hold up a stop. */
  release(): void {
    for (const refuse of this.#waiting.values()) refuse();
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
        connection.off('close', refuse);
        this.#waiting.delete(connection);
        settle();
      };
      const refuse = (): void => end(() => reject(refusal));
      const timer = setTimeout(end, ms, resolve);
      connection.on('close', refuse);
      this.#waiting.set(connection, refuse);
    });
  }
}
