import type { Audit, ShownResults } from '../../../model/index.ts';

/** A voter's one ballot: option ids, words, or an upvote for `item`. */
export type Choice = { answer: string[] } | { answer: true; item: string };

function shownCounts(results: ShownResults): Array<[name: string, count: number]> {
  if ('counts' in results) return Object.entries(results.counts);
  if (!('items' in results)) throw new Error(`The benchmark cannot check a ${results.kind} poll.`);
  return results.items.map(({ id, text, votes = 0 }) => [results.kind === 'board' ? id : text, votes]);
}

/** Where the server's recount and results differ from the ballots that it acknowledged. */
export function disagreements(
  acknowledged: Choice[],
  recount: Pick<Audit, 'ok' | 'ballots'>,
  results: ShownResults,
): string[] {
  const expected = new Map<string, number>();
  for (const choice of acknowledged) {
    const names = choice.answer === true ? [choice.item] : choice.answer;
    for (const name of names) expected.set(name, (expected.get(name) ?? 0) + 1);
  }
  const counts: Array<[string, number, number]> = [
    ['ballots', recount.ballots, acknowledged.length],
    ['voters', results.voters, acknowledged.length],
  ];
  for (const [name, count] of shownCounts(results)) counts.push([name, count, expected.get(name) ?? 0]);
  const problems = counts
    .filter(([, stored, told]) => stored !== told)
    .map(([name, stored, told]) => `${name}: ${stored} stored, ${told} acknowledged`);
  return recount.ok ? problems : ['the tally differs from the ballots', ...problems];
}
