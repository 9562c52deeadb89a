const KIB = 1024;

/** Bytes of JSON in what the server sends. A count alone would let one author's long texts swell every screen's messages. */
export const MESSAGE_SIZES = {
  /** The items in a voter's results. */
  voterItemsBytes: 32 * KIB,
  /** The same for a host or a display, and again for the host's queue. */
  staffItemsBytes: 128 * KIB,
  pageBytes: 256 * KIB,
  /** A poll's corrections, which go wherever the poll goes. */
  historyBytes: 256 * KIB,
  /** The polls and results in a voter's snapshot. Fits 200 ordinary polls. */
  voterSnapshotBytes: 256 * KIB,
  staffSnapshotBytes: 4096 * KIB,
  /** The voter's own ballots and items in it. */
  ownBytes: 32 * KIB,
  /** The snapshots that a room has on their way to its voters, before the next voters wait. The same for its staff. */
  unsentBytes: 8192 * KIB,
} as const;

export function jsonBytes(value: unknown): number {
  return new TextEncoder().encode(JSON.stringify(value)).length;
}

/** As many entries from the start as fit, and at least one, so that paging gets on. */
export function firstThatFit<Entry>(entries: Entry[], bytes: number): Entry[] {
  if (jsonBytes(entries) <= bytes) return entries;
  let taken = 1;
  const over = entries.findIndex((entry) => {
    taken += jsonBytes(entry) + 1;
    return taken > bytes;
  });
  return entries.slice(0, Math.max(1, over));
}
