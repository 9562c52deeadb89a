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
