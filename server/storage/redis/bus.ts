import type { Server } from 'socket.io';

/** Messages to the other processes. Each arrives at most once, and not at all while Redis is down. */
export interface Channel<Message> {
  send(message: Message): void;
  listen(listener: (message: Message) => void): void;
}

export interface Bus {
  channel<Message>(name: string): Channel<Message>;
}

export function adapterBus(io: Server): Bus {
  return {
    channel: (name) => ({
      send: (message) => void io.serverSideEmit(name, message),
      listen: (listener) => void io.on(name, listener),
    }),
  };
}

/** For a process that has no Redis, and so no others. */
export const NO_BUS: Bus = { channel: () => ({ send() {}, listen() {} }) };

const GATHER_MS = 25;

/** Passes many small messages to the other processes in a few large ones. */
export class Relay<Message> {
  readonly #channel: Channel<Message[]>;
  readonly #unsent: Message[] = [];
  #timer: NodeJS.Timeout | undefined;

  constructor(channel: Channel<Message[]>, listener: (message: Message) => void) {
    this.#channel = channel;
    channel.listen((messages) => {
      for (const message of messages) listener(message);
    });
  }

  send(message: Message): void {
    this.#unsent.push(message);
    this.#timer ??= setTimeout(() => this.#flush(), GATHER_MS);
  }

  stop(): void {
    this.#flush();
  }

  #flush(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    if (this.#unsent.length > 0) this.#channel.send(this.#unsent.splice(0));
  }
}
