import type { ClientEvents } from 'tallyroom-client/protocol';
import { parse } from '../input/parse.ts';
import { errorBody, Refusal } from '../refusal.ts';
import { TokenBucket } from '../timing/token-bucket.ts';
import { nickname, react } from './crowd-events.ts';
import type { Caller, EventHandler } from './event.ts';
import { list, submit, unwatch, watch } from './item-events.ts';
import { vote } from './vote-event.ts';

const EVENT_BURST = 200;
const EVENTS_PER_SECOND = 50;

const HANDLERS = new Map<unknown, EventHandler<keyof ClientEvents, unknown>>(
  Object.entries({ vote, submit, watch, unwatch, list, nickname, react } satisfies Record<keyof ClientEvents, unknown>),
);

async function answer(caller: Caller, allowance: TokenBucket, event: unknown, payload: unknown): Promise<object> {
  try {
    const handler = HANDLERS.get(event);
    if (!allowance.take(handler?.cost)) throw new Refusal('rate_limited', 'Too many events. Wait, and send it again.');
    if (!handler) throw new Refusal('invalid', 'There is no such event.');
    if (caller.core.draining) throw new Refusal('unavailable', 'This process is stopping. Send it again.');
    return await handler.handle(caller, parse(handler.schema, payload));
  } catch (err) {
    if (!(err instanceof Refusal)) caller.core.log.warn({ err, event }, 'an event failed');
    return { ok: false, ...errorBody(err) };
  }
}

/** Answers every event of a socket. Nothing that a client sends can throw past this. */
export function dispatchEvents(caller: Caller): void {
  const allowance = new TokenBucket(EVENT_BURST, EVENTS_PER_SECOND);
  caller.socket.onAny((event: unknown, ...args: unknown[]) => {
    const acknowledge = args.at(-1);
    if (typeof acknowledge === 'function') {
      void answer(caller, allowance, event, args.length > 1 ? args[0] : undefined).then((reply) => acknowledge(reply));
    } else if (allowance.take()) {
      const message = 'Send it with an acknowledgement callback: without one you could not know whether it counted.';
      caller.socket.emit('refused', { event: String(event).slice(0, 64), code: 'invalid', message });
    }
  });
}
