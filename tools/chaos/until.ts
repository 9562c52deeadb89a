import { setTimeout as sleep } from 'node:timers/promises';

const CHECK_MS = 50;

/** Asks until the answer is truthy, and returns it. A question that throws is asked again. */
export async function until<Answer>(goal: string, ask: () => Answer | Promise<Answer>, limitMs = 60_000) {
  const giveUpAt = performance.now() + limitMs;
  let cause: unknown;
  while (performance.now() < giveUpAt) {
    try {
      const answer = await ask();
      if (answer) return answer;
    } catch (error) {
      cause = error;
    }
    await sleep(CHECK_MS);
  }
  throw new Error(`Waited ${limitMs / 1000} s in vain for ${goal}`, { cause });
}

/** The promise's outcome, unless that takes too long. */
export function inTime<Value>(goal: string, promise: Promise<Value>, limitMs = 60_000): Promise<Value> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Error(`Waited ${limitMs / 1000} s in vain for ${goal}`)), limitMs);
    promise.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}
