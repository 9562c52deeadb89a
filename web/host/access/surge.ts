import type { ArrivalStep } from 'tallyroom-client';

const MINUTE_MS = 60_000;
/** More newcomers in a minute than a class brings. */
const SURGE = 50;

/** The newest step, as it stood when the host dismissed the notice. */
export type Seen = Pick<ArrivalStep, 'at' | 'voters'>;

export function stillIn(steps: ArrivalStep[]): number {
  return steps.reduce((sum, { voters, shutOut }) => sum + voters - shutOut, 0);
}

/** The latest stretch in which new voters came quickly, leaving out those who are shut out or were `seen`. */
export function findSurge(all: ArrivalStep[], seen: Seen): { at: number; voters: number } | undefined {
  const steps = all
    .map((step) => (step.at === seen.at ? { ...step, voters: step.voters - seen.voters } : step))
    .filter(({ at, voters, shutOut }) => at >= seen.at && voters > shutOut);
  let surge: Set<ArrivalStep> | undefined;
  for (const step of steps) {
    const minute = steps.filter(({ at }) => at <= step.at && at > step.at - MINUTE_MS);
    if (stillIn(minute) < SURGE) continue;
    if (!surge || !minute.some((each) => surge?.has(each))) surge = new Set();
    for (const each of minute) surge.add(each);
  }
  const [first] = surge ?? [];
  return surge && first && { at: first.at, voters: stillIn([...surge]) };
}
