import type { History, Screen, Stored, Violation } from './history.ts';
import { difference, recount } from './tallies.ts';

export const RECOVERY_MS = 5000;

export function checkVersions(screens: Screen[]): Violation[] {
  return screens.flatMap(({ name, seen }) => {
    const latest = new Map<string, number>();
    return seen.flatMap(({ of, poll, version }) => {
      const before = latest.get(`${of} ${poll}`) ?? 0;
      latest.set(`${of} ${poll}`, version);
      const message = `${name} got ${of} version ${version} of ${poll} after ${before}`;
      return version < before ? [{ check: 'versions', message }] : [];
    });
  });
}

/** When a screen first had a poll's final results. Infinity if it never did. */
export function finalAt({ seen }: Screen, { id, version }: Stored['polls'][number]): number {
  const sight = seen.find((each) => each.of === 'results' && each.poll === id && each.version === version);
  return sight?.at ?? Number.POSITIVE_INFINITY;
}

export function checkConverged({ screens, recoveredAt }: History, stored: Stored): Violation[] {
  return stored.polls.flatMap((poll) => {
    const truth = recount(stored, poll.id);
    return screens.flatMap((screen) => {
      const shown = screen.shows[poll.id];
      const wrong = shown ? difference(shown, truth)?.message : 'nothing';
      const afterMs = Math.round(finalAt(screen, poll) - recoveredAt);
      if (wrong) return [{ check: 'converged', message: `For ${poll.id}, ${screen.name} shows ${wrong}` }];
      const message = `${screen.name} got the final results of ${poll.id} ${afterMs} ms after recovery`;
      return afterMs > RECOVERY_MS ? [{ check: 'converged', message }] : [];
    });
  });
}
