import type { Channel } from './bus.ts';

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
