import type { Timings } from '../load/pace.ts';

export interface Summary {
  median: number;
  min: number;
  max: number;
  /** In the order in which they were measured. */
  runs: number[];
}

function ascending(values: readonly number[]): Float64Array {
  if (values.length === 0) throw new Error('Nothing was measured.');
  return Float64Array.from(values).sort();
}

/** By nearest rank: the lowest value that `percent` of the values do not exceed. */
export function percentile(values: readonly number[], percent: number): number {
  const sorted = ascending(values);
  return sorted[Math.max(0, Math.ceil((percent * sorted.length) / 100) - 1)] as number;
}

export function summarize(runs: number[]): Summary {
  const sorted = ascending(runs);
  const at = (index: number): number => sorted[index] as number;
  const middle = (sorted.length - 1) / 2;
  return { median: (at(Math.floor(middle)) + at(Math.ceil(middle))) / 2, min: at(0), max: at(sorted.length - 1), runs };
}

/** Merges the votes of several processes. One that waits for its process's turn is counted after votes that were due later. */
export function inOrderOfAcknowledgement(parts: readonly Timings[]): Timings {
  const votes = parts
    .flatMap(({ dueTimes, latencies }) => dueTimes.map((due, index) => ({ due, latency: latencies[index] as number })))
    .sort((a, b) => a.due + a.latency - (b.due + b.latency));
  return { dueTimes: votes.map(({ due }) => due), latencies: votes.map(({ latency }) => latency) };
}

export interface Sighting {
  at: number;
  voters: number;
}

/** For each first vote, in order: from when it was due until a screen first counted that many voters. */
export function delaysUntilShown(dueTimes: readonly number[], sightings: readonly Sighting[]): number[] {
  let next = 0;
  return dueTimes.map((due, earlier) => {
    while ((sightings[next]?.voters ?? Number.POSITIVE_INFINITY) <= earlier) next++;
    const sighting = sightings[next];
    if (!sighting) throw new Error(`The display never showed vote ${earlier + 1}.`);
    return sighting.at - due;
  });
}
