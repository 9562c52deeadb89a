import type { ClientEvents, Reply } from '../../../model/index.ts';
import { parse } from '../../../model/input/parse.ts';
import { errorBody, Refusal } from '../../../model/refusal.ts';
import type { Allowances } from '../limits/allowances.ts';
import { nickname, react } from './crowd-events.ts';
import type { Caller, EventHandler } from './event.ts';
import { list, submit, unwatch, watch } from './item-events.ts';
import { load } from './load-event.ts';
import { vote } from './vote-event.ts';

/** Made once: a flood is refused without the cost of an error's stack. */
const TOO_MANY = { ok: false, code: 'rate_limited', message: 'Too many events. Wait, and send it again.' } as const;

export const HANDLERS = new Map<unknown, EventHandler<keyof ClientEvents, unknown>>(
  Object.entries({ vote, submit, watch, unwatch, list, load, nickname, react } satisfies Record<
    keyof ClientEvents,
    unknown
  >),
);

async function answer(
  caller: Caller,
  allowances: Allowances,
  event: unknown,
  payload: unknown,
): Promise<Reply<object>> {
  try {
    const handler = HANDLERS.get(event);
    if (!allowances.take(caller.socket, caller.member, handler?.cost)) return TOO_MANY;
    if (!handler) throw new Refusal('invalid', 'There is no such event.');
    if (caller.core.draining) throw new Refusal('unavailable', 'This process is stopping. Send it again.');
    return await handler.handle(caller, parse(handler.schema, payload));
  } catch (err) {
    if (!(err instanceof Refusal)) caller.core.log.warn({ err, event }, 'an event failed');
    return { ok: false, ...errorBody(err) };
  }
}

/** Answers every event of a socket. Nothing that a client sends can throw past this. */
export function dispatchEvents(caller: Caller, allowances: Allowances): void {
  caller.socket.onAny((event: unknown, ...args: unknown[]) => {
    const acknowledge = args.at(-1);
    if (typeof acknowledge === 'function') {
      void answer(caller, allowances, event, args.length > 1 ? args[0] : undefined).then((reply) => {
        acknowledge(reply);
        if (event === 'vote') caller.core.metrics.voted(reply.ok ? 'ok' : reply.code);
      });
    } else if (allowances.take(caller.socket, caller.member)) {
      const message = 'Send it with an acknowledgement callback: without one you could not know whether it counted.';
      caller.socket.emit('refused', { event: String(event).slice(0, 64), code: 'invalid', message });
    }
  });
}
