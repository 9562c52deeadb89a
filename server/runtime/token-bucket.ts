/** Allows a burst, and then a steady rate. */
export class TokenBucket {
  readonly #burst: number;
  readonly #perSecond: number;
  #tokens: number;
  #filledAt = performance.now();

  constructor(burst: number, perSecond: number) {
    this.#burst = burst;
    this.#perSecond = perSecond;
    this.#tokens = burst;
  }

  get isFull(): boolean {
    return this.#refill() === this.#burst;
  }

  take(cost = 1): boolean {
    if (this.#refill() < cost) return false;
    this.#tokens -= cost;
    return true;
  }

  #refill(): number {
    const now = performance.now();
    this.#tokens = Math.min(this.#burst, this.#tokens + ((now - this.#filledAt) / 1000) * this.#perSecond);
    this.#filledAt = now;
    return this.#tokens;
  }
}
