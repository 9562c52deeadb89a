import { io, type ManagerOptions, type Socket } from 'socket.io-client';
import type { ClientEvents, ErrorBody, Handshake, Reply, ServerEvents } from '../../../model/index.ts';
import type { Address } from '../address.ts';
import { TallyroomError, unavailable } from '../error.ts';
import { release } from './release.ts';

/** How long a transport may take to open. */
const OPENING_MS = 10_000;

/** Options for socket.io-client, such as `transports` or `extraHeaders`. The SDK does the reconnecting itself. */
export type SocketOptions = Partial<
  Omit<ManagerOptions, 'autoConnect' | 'forceNew' | 'multiplex' | 'randomizationFactor' | `reconnection${string}`>
>;

/** What a client event carries. */
export type Payload<Event extends keyof ClientEvents> = Parameters<ClientEvents[Event]>[0];

/** Its acknowledgement, when all went well. */
export type Success<Event extends keyof ClientEvents> = Extract<
  Parameters<Parameters<ClientEvents[Event]>[1]>[0],
  { ok: true }
>;

/** Sends an event. Rejects with a {@link TallyroomError}, which is `unavailable` if the outcome is unknown. */
export type Request = <Event extends keyof ClientEvents>(
  event: Event,
  payload: Payload<Event>,
) => Promise<Success<Event>>;

/** What to do with each of the server's events. */
export type Handlers = Omit<ServerEvents, 'refused'>;

/** One socket, used for one connection only, so that nothing in Socket.IO's offline buffer can reach the next. */
export interface Line {
  request: Request;
  /** Whether a Socket.IO server has accepted the handshake. */
  wasAccepted: () => boolean;
  /** Milliseconds since the server was last heard. */
  silence: () => number;
  /** Ends the line and fails the requests in flight, without calling `onEnd`. */
  hangUp: () => void;
}

/** What a line is opened with. */
export interface LineSettings {
  address: Address;
  auth: Handshake;
  socket: SocketOptions;
  /** For an acknowledgement. The first snapshot may take twice as long. */
  timeout: number;
  handlers: Handlers;
  /** `unfit`: the transport neither opened nor failed, or it was polling and broke right after opening. */
  onEnd: (error: TallyroomError, unfit: boolean) => void;
}

/** Connects once. */
export function openLine({ address, auth, socket: options, timeout, handlers, onEnd }: LineSettings): Line {
  const socket: Socket = io(address.origin, {
    path: `${address.path}/socket.io`,
    tryAllTransports: true,
    timeout: OPENING_MS,
    // In Node, aborting a poll throws uncaught. So polls do not hold the process open; the heartbeat's timer does.
    transportOptions: { polling: { autoUnref: true } },
    ...options,
    auth,
    forceNew: true,
    reconnection: false,
  });
  const inFlight = new Set<(error: TallyroomError) => void>();
  const joining = setTimeout(() => end(unavailable('The server sent no snapshot in time.')), 2 * timeout);
  let heardAt = Date.now();
  let openedByPolling = false;
  let accepted = false;
  let ended = false;

  function hangUp(): void {
    ended = true;
    clearTimeout(joining);
    release(socket);
    for (const fail of inFlight) fail(unavailable('The connection was lost before the server replied.'));
  }

  function end(error: TallyroomError, unfit = false): void {
    if (ended) return;
    hangUp();
    onEnd(error, unfit);
  }

  const request: Request = (event, payload) =>
    new Promise((resolve, reject) => {
      const sentAt = Date.now();
      const timer = setTimeout(() => {
        fail(unavailable('The server did not reply in time.'));
        // A dead connection can look open for most of a minute more.
        if (heardAt <= sentAt) end(unavailable('The server has gone silent.'));
      }, timeout);
      const finish = (): void => {
        clearTimeout(timer);
        inFlight.delete(fail);
      };
      const fail = (error: TallyroomError): void => {
        finish();
        reject(error);
      };
      inFlight.add(fail);
      socket.emit(event as string, payload, (reply: Reply<object>) => {
        finish();
        if (reply.ok) resolve(reply as Success<typeof event>);
        else reject(new TallyroomError(reply));
      });
    });

  const hear = (): void => {
    heardAt = Date.now();
  };
  socket.io.on('packet', hear).on('ping', hear);
  // Behind a balancer that is not sticky, polling opens, and its next request reaches a process that knows nothing of it.
  socket.io.on('open', () => {
    openedByPolling = socket.io.engine.transport.name === 'polling';
  });
  socket.on('connect', () => {
    accepted = true;
  });
  socket.on('snapshot', () => clearTimeout(joining));
  for (const [event, handler] of Object.entries(handlers)) socket.on(event, handler);
  socket.on('disconnect', (reason) => end(unavailable(`The connection was lost: ${reason}.`)));
  socket.on('connect_error', (error: Error & { data?: Partial<ErrorBody> }) => {
    const { code, reason, message = error.message } = error.data ?? {};
    if (code) end(new TallyroomError({ code, reason, message }));
    else end(unavailable('The server cannot be reached.', error), message === 'timeout' || openedByPolling);
  });

  return { request, hangUp, wasAccepted: () => accepted, silence: () => Date.now() - heardAt };
}
