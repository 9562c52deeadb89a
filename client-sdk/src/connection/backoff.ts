const FIRST_MS = 500;
/** Leaves time to be up to date within 5 s of the server's return. */
const LONGEST_MS = 2000;

/** How long to wait after a failure, counted from 0. `random`, from 0 to 1, keeps a hall from returning as one. */
export function backoff(failures: number, random: number): number {
  return Math.min(LONGEST_MS, FIRST_MS * 2 ** failures) * (0.25 + 0.75 * random);
}
