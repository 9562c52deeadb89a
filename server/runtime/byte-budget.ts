/** Gives the bytes back. Only its first call counts. */
export type Release = () => void;

interface Claim {
  bytes: number;
  grant(release: Release): void;
}

/** Bounds the memory that work in hand takes. A claim that does not fit waits, and smaller ones may pass it. */
export class ByteBudget {
  readonly #waiting = new Set<Claim>();
  #free: number;
  #granting = false;

  /** No claim may be larger than `total`. */
  constructor(total: number) {
    this.#free = total;
  }

  claim(bytes: number): Promise<Release> {
    return new Promise((grant) => {
      const claim = { bytes, grant };
      this.#waiting.add(claim);
      this.#consider(claim);
    });
  }

  #consider(claim: Claim): void {
    let held = claim.bytes;
    if (held > this.#free) return;
    this.#free -= held;
    this.#waiting.delete(claim);
    claim.grant(() => {
      this.#free += held;
      held = 0;
      this.#grantSoon();
    });
  }

  /** Once for all the releases of a turn, since it looks at every claim. */
  #grantSoon(): void {
    if (this.#granting || this.#waiting.size === 0) return;
    this.#granting = true;
    setImmediate(() => {
      this.#granting = false;
      for (const claim of this.#waiting) this.#consider(claim);
    });
  }
}
