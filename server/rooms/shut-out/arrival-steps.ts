import { isShutOut, STEP_MS } from '../../../model/arrivals.ts';
import type { RoomDoc } from '../../../model/documents.ts';
import type { ArrivalStep } from '../../../model/index.ts';
import { Refusal } from '../../../model/refusal.ts';
import { scanArrivalCounts } from '../../storage/arrivals.ts';
import type { Scope } from '../../storage/collections.ts';

/** How many voters first came in each step from `since` on, oldest first. With `limit`, only the newest steps. */
export async function readArrivalSteps(
  scope: Scope,
  room: RoomDoc,
  { since = 0, limit = Infinity }: { since?: number; limit?: number },
): Promise<ArrivalStep[]> {
  if (room.identity !== 'open') throw new Refusal('conflict', 'Only an open room records when its voters came.');
  const steps: ArrivalStep[] = [];
  for await (const { voters, ...arrival } of scanArrivalCounts(scope, room._id, since)) {
    const at = arrival.at - (arrival.at % STEP_MS);
    if (steps.at(-1)?.at !== at) {
      if (steps.length === limit) break;
      steps.push({ at, voters: 0, shutOut: 0 });
    }
    const step = steps.at(-1) as ArrivalStep;
    step.voters += voters;
    if (isShutOut(room, arrival)) step.shutOut += voters;
  }
  return steps.reverse();
}
