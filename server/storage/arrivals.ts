import { randomUUID } from 'node:crypto';
import type { Arrival } from '../../model/arrivals.ts';
import { rowId, under } from '../../model/row-ids.ts';
import type { ArrivalDoc } from './access-documents.ts';
import { type Scope, together } from './collections.ts';

/** Enough that a crowd takes few writes, and few enough that looking one voter up reads little. */
const VOTERS_PER_RECORD = 20;
const SCAN_BATCH = 1000;

export async function insertArrivals(scope: Scope, room: string, arrival: Arrival, voters: string[]): Promise<void> {
  const records = Array.from({ length: Math.ceil(voters.length / VOTERS_PER_RECORD) }, (_, index) => ({
    _id: rowId(room, randomUUID()),
    room,
    ...arrival,
    voters: voters.slice(index * VOTERS_PER_RECORD, (index + 1) * VOTERS_PER_RECORD),
  }));
  await together(scope, 'insert arrivals', records, (all) => scope.arrivals.insertMany(all));
}

/**
 * The arrivals of those of `voters` who have been in their room. A voter's id is salted by room, so no other room's
 * record can match. Someone who first came through two processes at once has two records, and the earlier counts.
 */
export async function findArrivals(scope: Scope, voters: string[]): Promise<Map<string, Arrival>> {
  const found = new Map<string, Arrival>();
  if (voters.length === 0) return found;
  const wanted = new Set(voters);
  const records = await together(scope, 'find arrivals', voters, (all) =>
    scope.arrivals.find({ voters: { $in: all } }, { batchSize: all.length + 1 }).toArray(),
  );
  // Format 1 kept no times, so its voters came before any moment that a host can pick.
  for (const { at = -1, shutOutsBefore = 0, voters: listed } of records) {
    for (const voter of listed) {
      if (wanted.has(voter) && at < (found.get(voter)?.at ?? Infinity)) found.set(voter, { at, shutOutsBefore });
    }
  }
  return found;
}

/** A room's records from a moment on, newest first. */
export function scanArrivals(
  { arrivals, session }: Scope,
  room: string,
  since: number,
): AsyncIterable<Required<ArrivalDoc>> {
  const options = { session, sort: { at: -1 }, batchSize: SCAN_BATCH } as const;
  return arrivals.find<Required<ArrivalDoc>>({ room, at: { $gte: since } }, options);
}

/** The same, with only the number of each record's voters. */
export function scanArrivalCounts(
  { arrivals, session }: Scope,
  room: string,
  since: number,
): AsyncIterable<Arrival & { voters: number }> {
  const projection = { _id: 0, at: 1, shutOutsBefore: 1, voters: { $size: '$voters' } };
  const options = { session, sort: { at: -1 }, batchSize: SCAN_BATCH, projection } as const;
  return arrivals.find<Arrival & { voters: number }>({ room, at: { $gte: since } }, options);
}

export async function deleteArrivals({ arrivals }: Scope, code: string): Promise<void> {
  await arrivals.deleteMany({ _id: under(code) });
}
