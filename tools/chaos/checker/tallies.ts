import type { Counts, History, Stored, Tally, Violation } from './history.ts';

export function recount({ ballots }: Stored, poll: string): Tally {
  const standing = ballots.filter((ballot) => ballot.poll === poll && ballot.answer !== null);
  const counts: Counts = {};
  for (const { answer, item } of standing) {
    for (const id of Array.isArray(answer) ? answer : [item as string]) counts[id] = (counts[id] ?? 0) + 1;
  }
  return { voters: new Set(standing.map(({ voter }) => voter)).size, counts };
}

/** How a tally differs from the true one, or undefined if it does not. */
export function difference(tally: Tally, truth: Tally): Omit<Violation, 'check'> | undefined {
  const ids = Object.keys({ ...tally.counts, ...truth.counts });
  const gaps = ids.map((id) => (tally.counts[id] ?? 0) - (truth.counts[id] ?? 0));
  const lost = gaps.reduce((sum, gap) => sum + Math.max(0, -gap), 0);
  const doubled = gaps.reduce((sum, gap) => sum + Math.max(0, gap), 0);
  if (lost + doubled === 0 && tally.voters === truth.voters) return undefined;
  return { lost, doubled, message: `${lost} too few, ${doubled} too many, ${tally.voters} voters for ${truth.voters}` };
}

export function checkRecount(stored: Stored): Violation[] {
  return stored.polls.flatMap((poll) => {
    const wrong = difference(poll, recount(stored, poll.id));
    return wrong ? [{ ...wrong, check: 'recount', message: `The tally of ${poll.id} has ${wrong.message}` }] : [];
  });
}

/** Every counted vote raises its poll's version, so a closed poll must still have the version that it closed with. */
export function checkClosed(closes: History['closes'], { polls }: Stored): Violation[] {
  return closes
    .filter(({ poll, version }) => !polls.some((now) => now.id === poll && now.closed && now.version === version))
    .map(({ poll, version }) => ({ check: 'closed', message: `${poll} changed after closing at version ${version}` }));
}
