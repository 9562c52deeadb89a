import { Pacer } from '../timing/pacer.ts';
import type { Channel } from './bus.ts';

const REST_MS = 50;

/** Passes many small messages to the other processes in a few large ones. */
export class Relay<Message> {
  readonly #channel: Channel<Message[]>;
  readonly #pacer = new Pacer(REST_MS);
  readonly #unsent: Message[] = [];

  constructor(channel: Channel<Message[]>, listener: (message: Message) => void) {
    this.#channel = channel;
    channel.listen((messages) => {
      for (const message of messages) listener(message);
    });
  }

  send(message: Message): void {
    this.#unsent.push(message);
    this.#pacer.schedule('', () => this.#flush());
  }

  stop(): void {
    this.#pacer.stop();
    this.#flush();
  }

  #flush(): void {
    if (this.#unsent.length > 0) this.#channel.send(this.#unsent.splice(0));
  }
}
