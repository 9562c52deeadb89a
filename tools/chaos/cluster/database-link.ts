import type { Socket } from 'node:net';
import { BSON, type Document } from 'mongodb';
import { LOOPBACK } from '../../../server/main/embedded/ports.ts';
import { inTime } from '../until.ts';
import { dial, type Listener, listen, shareFate } from './tcp.ts';

const OP_MSG = 2013;
const BODY_AT = 21;

/** The documents of a write travel after its command, so only `message` has them. */
type Matcher = (command: Document, message: Buffer) => boolean;

/** A command that the link has kept from the database. */
export interface HeldCommand {
  command: Document;
  forward(): void;
  /** Ends its connection, so that the database never sees it. */
  cut(): void;
  /** Lets the database run it, ends the connection in place of the reply, and returns that reply. */
  loseReply(): Promise<Document>;
}

function onMessages(socket: Socket, handle: (message: Buffer) => void): void {
  let unread = Buffer.alloc(0);
  socket.on('data', (chunk: Buffer) => {
    unread = Buffer.concat([unread, chunk]);
    while (unread.length >= 4 && unread.length >= unread.readInt32LE()) {
      const message = unread.subarray(0, unread.readInt32LE());
      unread = unread.subarray(message.length);
      handle(message);
    }
  });
}

function bodyOf(message: Buffer): Document {
  if (message.readInt32LE(12) !== OP_MSG) return {};
  return BSON.deserialize(message.subarray(BODY_AT, BODY_AT + message.readInt32LE(BODY_AT)));
}

/** One process's network to MongoDB: a TCP proxy for each member, which can hold a command or go silent. */
export class DatabaseLink {
  readonly #proxies = new Map<number, Listener>();
  #trap: { matches: Matcher; spring(held: HeldCommand): void } | undefined;
  #backlog: Array<() => void> | undefined;

  static async open(ports: number[]): Promise<DatabaseLink> {
    const link = new DatabaseLink();
    for (const port of ports) link.#proxies.set(port, await listen((client) => link.#join(client, dial(port))));
    return link;
  }

  /** The text, with each member's address replaced by its proxy's. Free ports have five digits, so lengths hold. */
  reroute(text: string): string {
    return text.replace(/127\.0\.0\.1:(\d{5})/g, (address, port) => {
      const proxy = this.#proxies.get(Number(port));
      return proxy ? `${LOOPBACK}:${proxy.port}` : address;
    });
  }

  hold(what: string, matches: Matcher): Promise<HeldCommand> {
    const sprung = new Promise<HeldCommand>((spring) => {
      this.#trap = { matches, spring };
    });
    return inTime(what, sprung);
  }

  /** Nothing passes either way until the returned function is called. */
  silence(): () => void {
    const backlog: Array<() => void> = [];
    this.#backlog = backlog;
    return () => {
      this.#backlog = undefined;
      for (const send of backlog) send();
    };
  }

  /** Forgets what it holds or waits for, and ends every connection. */
  reset(): void {
    this.#trap = undefined;
    this.#backlog = undefined;
    for (const { sockets } of this.#proxies.values()) for (const socket of sockets) socket.destroy();
  }

  close(): void {
    for (const proxy of this.#proxies.values()) proxy.close();
  }

  #pass(to: Socket, message: Buffer): void {
    if (this.#backlog) this.#backlog.push(() => to.write(message));
    else to.write(message);
  }

  #join(client: Socket, member: Socket): void {
    let swallow: ((reply: Document) => void) | undefined;
    shareFate(client, member);
    onMessages(member, (reply) => {
      if (swallow) return swallow(bodyOf(reply));
      // The driver learns the members' addresses from their replies.
      this.#pass(client, Buffer.from(this.reroute(reply.toString('latin1')), 'latin1'));
    });
    onMessages(client, (command) => {
      const forward = (): void => this.#pass(member, command);
      const cut = (): void => void client.destroy();
      if (!this.#trap?.matches(bodyOf(command), command)) return forward();
      const loseReply = (): Promise<Document> =>
        new Promise<Document>((resolve) => {
          swallow = resolve;
          forward();
        }).finally(cut);
      this.#trap.spring({ command: bodyOf(command), forward, cut, loseReply });
      this.#trap = undefined;
    });
  }
}
