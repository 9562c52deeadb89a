import type { Server, Socket } from 'socket.io';
import type { ClientEvents, ServerEvents } from '../../model/index.ts';
import type { Role } from '../../model/views/visibility.ts';

export type RoomServer = Server<ClientEvents, ServerEvents>;
export type RoomSocket = Socket<ClientEvents, ServerEvents>;
export type Emitter = RoomServer['local'];

/** Sockets of one role, in a Socket.IO room. Every process hears the same news and tells its own, so sends are local. */
export class Group {
  readonly role: Role;
  readonly sockets = new Set<RoomSocket>();
  readonly all: Emitter;
  readonly #io: RoomServer;
  readonly #name: string;

  constructor(io: RoomServer, role: Role, name: string) {
    this.role = role;
    this.all = io.local.to(name);
    this.#io = io;
    this.#name = name;
  }

  add(socket: RoomSocket): void {
    this.sockets.add(socket);
    void socket.join(this.#name);
  }

  voted(poll: string): Emitter {
    return this.#io.local.to(this.#votedRoom(poll));
  }

  unvoted(poll: string): Emitter {
    return this.all.except(this.#votedRoom(poll));
  }

  hasVoted(socket: RoomSocket, poll: string): boolean {
    return socket.rooms.has(this.#votedRoom(poll));
  }

  setVoted(socket: RoomSocket, poll: string, voted: boolean): void {
    void (voted ? socket.join(this.#votedRoom(poll)) : socket.leave(this.#votedRoom(poll)));
  }

  #votedRoom(poll: string): string {
    return `${this.#name}/voted/${poll}`;
  }
}
