import { createHash } from 'node:crypto';

/** Seeded choices. Each purpose has its own sequence, so that timing cannot change who draws what. */
export class Dice {
  readonly #name: string;
  #draws = 0;

  constructor(seed: number, purpose: string) {
    this.#name = `${seed} ${purpose}`;
  }

  /** A whole number from 0 up to, but not including, `limit`. */
  below(limit: number): number {
    return (
      createHash('sha256')
        .update(`${this.#name} ${this.#draws++}`)
        .digest()
        .readUInt32BE() % limit
    );
  }

  pick<Value>(values: readonly Value[]): Value {
    return values[this.below(values.length)] as Value;
  }

  shuffle<Value>(values: readonly Value[]): Value[] {
    const left = [...values];
    return values.flatMap(() => left.splice(this.below(left.length), 1));
  }
}
