const WAITS_S = [1, 5, 30, 120, 600, 1800, 3600, 2 * 3600, 4 * 3600, 8 * 3600, 12 * 3600];
const JITTER = 0.2;

/** Milliseconds until the next attempt, after this many. Undefined when it is time to give up. */
export function waitAfter(attempts: number, random: number): number | undefined {
  const seconds = WAITS_S[attempts - 1];
  return seconds === undefined ? undefined : Math.round(seconds * 1000 * (1 + JITTER * random));
}
