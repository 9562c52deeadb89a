/** The `seq` for a new choice: the clock, unless a `seq` as high has been seen. So a wrong clock locks nobody out. */
export function nextSeq(clock: number, seen: ReadonlyArray<number | undefined>): number {
  const highest = Math.max(0, ...seen.filter((seq): seq is number => Number.isSafeInteger(seq)));
  return Math.min(Number.MAX_SAFE_INTEGER, Math.max(Math.floor(clock), highest + 1));
}
