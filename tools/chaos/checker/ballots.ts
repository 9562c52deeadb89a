import type { Ballot, Send, Stored, Violation } from './history.ts';

type Cast = Ballot & { voter: string };

const slotOf = ({ poll, voter, item }: Cast): string => [poll, voter, item ?? ''].join(' ').trim();

/** The same for a vote, its retries and the ballot that it becomes. Choices are a set. */
export function voteOf(cast: Cast): string {
  const { answer, seq } = cast;
  return `${slotOf(cast)} #${seq} ${Array.isArray(answer) ? answer.toSorted() : answer}`;
}

const mayHaveCounted = ({ reply }: Send): boolean => reply === undefined || reply === 'ok' || reply === 'unavailable';

/** Each voter's stored ballot is their last acknowledged one, or a later one. */
export function checkAcknowledged(sends: Send[], { ballots }: Stored): Violation[] {
  const stored = new Map(ballots.map((ballot) => [slotOf(ballot), ballot]));
  const acknowledged = sends.filter(({ reply }) => reply === 'ok').sort((a, b) => a.seq - b.seq);
  return [...new Map(acknowledged.map((send) => [slotOf(send), send]))].flatMap(([slot, last]) => {
    const ballot = stored.get(slot);
    if (ballot && (ballot.seq > last.seq || voteOf(ballot) === voteOf(last))) return [];
    const message = `${voteOf(last)} was acknowledged, but ${ballot ? voteOf(ballot) : 'nothing'} is stored`;
    return [{ check: 'acknowledged', message, lost: 1 }];
  });
}

/** Every stored ballot was sent, and acknowledged or left in doubt. */
export function checkRefused(sends: Send[], { ballots }: Stored): Violation[] {
  const possible = new Set(sends.filter(mayHaveCounted).map(voteOf));
  return ballots
    .filter((ballot) => !possible.has(voteOf(ballot)))
    .map((ballot) => ({ check: 'refused', message: `${voteOf(ballot)} is stored, but was refused or never sent` }));
}
