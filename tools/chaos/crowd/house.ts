import { Dice } from '../dice.ts';
import { Phone } from './phone.ts';
import type { Talk } from './talk.ts';

/** What the house would send if every answer came at once. */
const TAPS_PER_SECOND = 2000;

/** The soak's audience. Each phone taps, waits for the answer and pauses, so it presses as hard as the cluster allows. */
export class House {
  readonly phones: Phone[];
  readonly #pauses: Dice;
  readonly #timers = new Map<Phone, NodeJS.Timeout>();
  #voting = false;

  constructor(talk: Talk, size: number, seed: number, stretch: number) {
    this.#pauses = new Dice(seed, `${stretch} pauses`);
    this.phones = Array.from({ length: size }, (_, index) => {
      const name = `phone-in-the-house-${index}`;
      return new Phone(name, talk, new Dice(seed, `${stretch} ${name}`));
    });
  }

  get connected(): boolean {
    return this.phones.every(({ connected }) => connected);
  }

  /** How many phones wait for an answer. */
  get waiting(): number {
    return this.phones.filter(({ busy }) => busy).length;
  }

  get acknowledged(): number {
    return this.phones.reduce((sum, { acknowledged }) => sum + acknowledged, 0);
  }

  vote(): void {
    this.#voting = true;
    for (const phone of this.phones) this.#tapLater(phone);
  }

  rest(): void {
    this.#voting = false;
    for (const timer of this.#timers.values()) clearTimeout(timer);
  }

  close(): void {
    this.rest();
    for (const phone of this.phones) phone.close();
  }

  #tapLater(phone: Phone): void {
    if (!this.#voting) return;
    const pauseMs = this.#pauses.below((2 * 1000 * this.phones.length) / TAPS_PER_SECOND);
    this.#timers.set(
      phone,
      setTimeout(() => phone.tap().then(() => this.#tapLater(phone)), pauseMs),
    );
  }
}
