import type { PollDefinition } from '../../../model/documents.ts';
import type { Answer, Counts, Kind, ShownResults } from '../../../model/index.ts';

/** One number in a poll's results. */
export interface Figure {
  measure: string;
  answer?: string | number;
  /** The other option of a pair. */
  against?: string;
  value: number | null;
  /** The base of its percentage, if it has one: the poll's voters, or so many of them. */
  outOf?: 'voters' | number;
}

/** How a kind reads in a table. The text that a kind gathers is listed from its items, the same for all. */
interface Layout<K extends Kind> {
  /** The most entries that an answer has. */
  width(poll: PollDefinition<K>): number;
  entries(poll: PollDefinition<K>, answer: Answer<K>): Array<string | number>;
  figures?(poll: PollDefinition<K>, results: ShownResults<K>): Figure[];
}

type WithOptions = Pick<PollDefinition, 'options'>;

export function labels({ options }: WithOptions, ids: string[]): string[] {
  return ids.map((id) => options.find((option) => option.id === id)?.label ?? '');
}

function perOption({ options }: WithOptions, counts: Counts, figure: Omit<Figure, 'value'>): Figure[] {
  return options.flatMap(({ id, label }) => (id in counts ? { ...figure, answer: label, value: counts[id] ?? 0 } : []));
}

function naming(poll: WithOptions, measure: string, ids: Array<string | null | undefined>): Figure[] {
  const named = ids.filter((id) => typeof id === 'string');
  return labels(poll, named).map((answer) => ({ measure, answer, value: null }));
}

/** A ballot leaves a runoff once all the options that it ranks are out. */
function liveBallots(counts: Counts): number {
  return Object.values(counts).reduce((sum, count) => sum + count, 0);
}

const TIE_BREAKS = { 'earlier-round': 'fewer votes in an earlier round', 'listed-last': 'listed last' };

const VOTES = { measure: 'votes', outOf: 'voters' } as const;

const LAYOUTS: { [K in Kind]: Layout<K> } = {
  choice: {
    width: ({ settings }) => settings.maxChoices,
    entries: labels,
    figures: (poll, { counts }) => perOption(poll, counts, VOTES),
  },
  quiz: {
    width: ({ settings }) => settings.maxChoices,
    entries: labels,
    figures: (poll, { counts, right }) => [
      ...perOption(poll, counts, VOTES),
      ...naming(poll, 'right option', poll.settings.correct),
      { measure: 'right answers', value: right, outOf: 'voters' },
    ],
  },
  ranking: {
    width: ({ options }) => options.length,
    entries: labels,
    figures: (poll, { borda, pairwise, condorcet, runoff }) => [
      ...perOption(poll, borda, { measure: 'Borda points' }),
      ...poll.options.flatMap(({ id, label }) =>
        perOption(poll, pairwise[id] ?? {}, { measure: 'ranked above', outOf: 'voters' }).map((pair) => ({
          ...pair,
          answer: label,
          against: String(pair.answer),
        })),
      ),
      ...naming(poll, 'Condorcet winner', [condorcet]),
      ...(runoff?.rounds ?? []).flatMap(({ counts, eliminated, tieBreak }, index) => [
        ...perOption(poll, counts, { measure: `runoff round ${index + 1}`, outOf: liveBallots(counts) }),
        ...naming(poll, `eliminated in round ${index + 1}`, [eliminated]),
        ...(tieBreak ? naming(poll, `tie-break in round ${index + 1}: ${TIE_BREAKS[tieBreak]}`, [eliminated]) : []),
      ]),
      ...naming(poll, 'runoff winner', [runoff?.winner]),
      ...naming(poll, 'runoff tie', runoff?.tied ?? []),
    ],
  },
  scale: {
    width: () => 1,
    entries: (_poll, answer) => [answer],
    figures: (_poll, { histogram, mean, median }) => [
      ...histogram.map(({ value, count }) => ({ ...VOTES, answer: value, value: count })),
      { measure: 'mean', value: mean },
      { measure: 'median', value: median },
    ],
  },
  words: { width: ({ settings }) => settings.maxWords, entries: (_poll, answer) => answer },
  text: { width: () => 1, entries: (_poll, answer) => [answer] },
  // The entry of an upvote is its item's text.
  board: { width: () => 1, entries: () => [] },
};

export function layoutOf(poll: { kind: Kind }): Layout<Kind> {
  return LAYOUTS[poll.kind] as Layout<Kind>;
}
