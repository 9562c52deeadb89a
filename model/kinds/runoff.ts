import { z } from 'zod';
import { type Counts, counts } from './options.ts';

export const runoff = z.object({
  winner: z.string().nullable().describe('Null when there is a tie for the win, or no ballot'),
  tied: z.array(z.string()).describe('The options that tie for the win'),
  rounds: z.array(
    z.object({
      counts: counts.describe('Of the options still standing'),
      eliminated: z.string().nullable().describe('Null in the last round'),
      tieBreak: z
        .enum(['earlier-round', 'listed-last'])
        .optional()
        .describe('When several had the fewest: why this one went'),
    }),
  ),
});

/** An instant runoff: one option goes each round, until one holds a majority of the ballots still live. */
export type Runoff = z.infer<typeof runoff>;

export function totalOf(counts: Counts): number {
  return Object.values(counts).reduce((sum, count) => sum + count, 0);
}

interface Bundle {
  answer: string[];
  ballots: number;
}

function fewest(ids: string[], counts: Counts): string[] {
  const least = Math.min(...ids.map((id) => counts[id] ?? 0));
  return ids.filter((id) => counts[id] === least);
}

/**
 * The option that goes, among those in `counts`, which are in the poll's order. A tie for last place goes against the
 * option that had fewer in the latest round in which they differed, and failing that, against the one listed last.
 */
export function lastPlace(
  counts: Counts,
  earlier: Runoff['rounds'],
): Runoff['rounds'][number] & { eliminated: string } {
  const last = fewest(Object.keys(counts), counts);
  const stillTied = earlier.reduceRight((tied, round) => fewest(tied, round.counts), last);
  const round = { counts, eliminated: stillTied.at(-1) as string };
  if (last.length === 1) return round;
  return { ...round, tieBreak: stillTied.length === 1 ? 'earlier-round' : 'listed-last' };
}

/**
 * Eliminates one option a round, until one holds a majority of the ballots that still name a standing option.
 * If all that stand have the same count, they tie for the win.
 */
export function instantRunoff(options: string[], bundles: Bundle[]): Runoff {
  const piles = new Map<string, Bundle[]>(options.map((id) => [id, []]));
  const deal = (bundle: Bundle): void => {
    const favourite = bundle.answer.find((id) => piles.has(id));
    if (favourite) piles.get(favourite)?.push(bundle);
  };
  bundles.forEach(deal);

  const rounds: Runoff['rounds'] = [];
  for (;;) {
    const standing = [...piles.keys()];
    const counts: Counts = {};
    for (const [id, pile] of piles) counts[id] = pile.reduce((sum, bundle) => sum + bundle.ballots, 0);
    const live = totalOf(counts);
    const winner = standing.find((id) => (counts[id] ?? 0) * 2 > live) ?? null;
    if (winner || fewest(standing, counts).length === standing.length) {
      rounds.push({ counts, eliminated: null });
      return { winner, tied: winner || live === 0 ? [] : standing, rounds };
    }

    const round = lastPlace(counts, rounds);
    rounds.push(round);
    const freed = piles.get(round.eliminated) ?? [];
    piles.delete(round.eliminated);
    freed.forEach(deal);
  }
}
