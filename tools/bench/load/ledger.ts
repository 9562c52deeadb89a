import type { Audit, ShownResults } from '../../../model/index.ts';

/** A voter's one ballot: option ids, words, a text, a number, or an upvote for `item`. */
export type Choice = { answer: string[] | string | number } | { answer: true; item: string };

function shownCounts(results: ShownResults): Array<[name: string, count: number]> {
  if ('counts' in results) return Object.entries(results.counts);
  if ('histogram' in results) return [['in a bin', results.histogram.reduce((sum, { count }) => sum + count, 0)]];
  if (!('items' in results)) throw new Error(`The benchmark cannot check a ${results.kind} poll.`);
  return results.items.map(({ id, text, votes = 0 }) => [results.kind === 'board' ? id : text, votes]);
}

function namesIn(choice: Choice): string[] {
  if (choice.answer === true) return [choice.item];
  return typeof choice.answer === 'number' ? ['in a bin'] : [choice.answer].flat();
}

/** Where the server's recount and results differ from the ballots that it acknowledged. */
export function disagreements(
  acknowledged: Choice[],
  recount: Pick<Audit, 'ok' | 'ballots'>,
  results: ShownResults,
): string[] {
  const expected = new Map<string, number>();
  for (const choice of acknowledged) {
    for (const name of namesIn(choice)) expected.set(name, (expected.get(name) ?? 0) + 1);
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
