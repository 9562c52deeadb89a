import type { History, Stored, Tally, Violation } from './history.ts';
import { recount } from './recount.ts';

/** How a tally differs from the true one, or undefined if it does not. */
export function difference(tally: Tally, truth: Tally): Omit<Violation, 'check'> | undefined {
  const ids = Object.keys({ ...tally.counts, ...truth.counts });
  const gaps = ids.map((id) => (tally.counts[id] ?? 0) - (truth.counts[id] ?? 0));
  const lost = gaps.reduce((sum, gap) => sum + Math.max(0, -gap), 0);
  const doubled = gaps.reduce((sum, gap) => sum + Math.max(0, gap), 0);
  const others = (['voters', 'sum', 'total'] as const)
    .filter((figure) => tally[figure] !== truth[figure])
    .map((figure) => `${figure} ${tally[figure]} for ${truth[figure]}`);
  if (lost + doubled + others.length === 0) return undefined;
  return { lost, doubled, message: [`${lost} too few`, `${doubled} too many`, ...others].join(', ') };
}

export function checkRecount(stored: Stored): Violation[] {
  return stored.polls.flatMap((poll) => {
    const wrong = difference(poll, recount(stored, poll));
    return wrong ? [{ ...wrong, check: 'recount', message: `The tally of ${poll.id} has ${wrong.message}` }] : [];
  });
}

/** Every counted vote raises its poll's version, so a closed poll must still have the version that it closed with. */
export function checkClosed(closes: History['closes'], { polls }: Stored): Violation[] {
  return closes
    .filter(({ poll, version }) => !polls.some((now) => now.id === poll && now.closed && now.version === version))
    .map(({ poll, version }) => ({ check: 'closed', message: `${poll} changed after closing at version ${version}` }));
}
