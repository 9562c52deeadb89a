import type { Ballot, Send, Stored, Submit, Violation } from './history.ts';

type Cast = Ballot & { voter: string };

const slotOf = ({ poll, voter, item }: Cast): string => [poll, voter, item ?? ''].join(' ').trim();

/** The same for a vote, its retries and the ballot that it becomes. A list is a set, except in the polls in `ranked`. */
export function voteOf(cast: Cast, ranked: string[] = []): string {
  const { poll, answer, seq } = cast;
  return `${slotOf(cast)} #${seq} ${Array.isArray(answer) && !ranked.includes(poll) ? answer.toSorted() : answer}`;
}

function namesIn({ polls }: Stored): (cast: Cast) => string {
  const ranked = polls.filter(({ kind }) => kind === 'ranking').map(({ id }) => id);
  return (cast) => voteOf(cast, ranked);
}

export function isInDoubt({ reply }: Send | Submit): boolean {
  return reply === undefined || reply === 'unavailable';
}

const mayHaveCounted = (sent: Send | Submit): boolean => sent.reply === 'ok' || isInDoubt(sent);

/** Each voter's stored ballot is their last acknowledged one, or a later one. */
export function checkAcknowledged(sends: Send[], stored: Stored): Violation[] {
  const name = namesIn(stored);
  const ballots = new Map(stored.ballots.map((ballot) => [slotOf(ballot), ballot]));
  const acknowledged = sends.filter(({ reply }) => reply === 'ok').sort((a, b) => a.seq - b.seq);
  return [...new Map(acknowledged.map((send) => [slotOf(send), send]))].flatMap(([slot, last]) => {
    const ballot = ballots.get(slot);
    if (ballot && (ballot.seq > last.seq || name(ballot) === name(last))) return [];
    const message = `${name(last)} was acknowledged, but ${ballot ? name(ballot) : 'nothing'} is stored`;
    return [{ check: 'acknowledged', message, lost: 1 }];
  });
}

/** Every stored ballot was sent, and acknowledged or left in doubt. */
export function checkRefused(sends: Send[], stored: Stored): Violation[] {
  const name = namesIn(stored);
  const possible = new Set(sends.filter(mayHaveCounted).map(name));
  return stored.ballots
    .filter((ballot) => !possible.has(name(ballot)))
    .map((ballot) => ({ check: 'refused', message: `${name(ballot)} is stored, but was refused or never sent` }));
}

/** An acknowledged item is on its board once, one in doubt at most once, and a refused one not at all. */
export function checkSubmitted(submits: Submit[], { polls }: Stored): Violation[] {
  const name = ({ poll, text }: Submit): string => `"${text}" on ${poll}`;
  const copies = new Map<string, number>();
  for (const item of polls.flatMap(({ id, texts = [] }) => texts.map((text) => name({ poll: id, text })))) {
    copies.set(item, (copies.get(item) ?? 0) + 1);
  }
  const acknowledged = new Set(submits.filter(({ reply }) => reply === 'ok').map(name));
  const possible = new Set(submits.filter(mayHaveCounted).map(name));
  return [...new Set(submits.map(name))].flatMap((item) => {
    const stored = copies.get(item) ?? 0;
    const lost = Number(stored === 0 && acknowledged.has(item));
    const doubled = Math.max(0, stored - Number(possible.has(item)));
    const message = `${item} was ${possible.has(item) ? 'submitted' : 'refused'}, and is stored ${stored} times`;
    return lost + doubled > 0 ? [{ check: 'submitted', message, lost, doubled }] : [];
  });
}
