import { z } from 'zod';
import type { Item, ItemPage, PollWithResults, ShownResults } from '../../../../model/index.ts';
import { textState } from '../../../../model/input/items.ts';
import { exactly } from './exactly.ts';
import { next, time, version } from './fields.ts';
import { poll } from './polls.ts';

export const item = exactly<Item>()(
  z.object({
    id: z.string(),
    text: z.string(),
    votes: z.int().optional(),
    order: z.int().describe('Rises in the order of arrival'),
    createdAt: time,
    state: textState,
    private: z.literal(true).optional().describe('Sent for the host alone'),
    pinned: z.boolean(),
    answered: z.boolean(),
    name: z.string().optional().describe('The name that its author chose to show'),
    key: z.string().optional().describe("The app's own key"),
  }),
);

export const itemPage = exactly<ItemPage>()(z.object({ items: z.array(item), next }));

const base = z.object({ poll: z.string(), version, voters: z.int().describe('Distinct voters who hold an answer') });
const counts = z.record(z.string(), z.int()).describe('By option id');
const optionId = z.string().nullable();

const gathered = base.extend({
  items: z.array(item).describe('The leading visible items'),
  total: z.int(),
  moderation: z.object({ pending: z.int(), hidden: z.int(), queue: z.array(item) }).optional(),
});

const runoff = z.object({
  winner: optionId,
  tied: z.array(z.string()),
  rounds: z.array(
    z.object({ counts, eliminated: optionId, tieBreak: z.enum(['earlier-round', 'listed-last']).optional() }),
  ),
});

export const results = exactly<ShownResults>()(
  z.discriminatedUnion('kind', [
    base.extend({ kind: z.literal('choice'), counts }),
    base.extend({
      kind: z.literal('ranking'),
      borda: counts,
      pairwise: z.record(z.string(), counts).describe('`pairwise[a][b]` voters put a above b'),
      condorcet: optionId,
      runoff: runoff.optional().describe('Once closed'),
    }),
    base.extend({
      kind: z.literal('scale'),
      histogram: z.array(z.object({ value: z.int(), count: z.int() })),
      mean: z.number().nullable(),
      median: z.number().nullable(),
    }),
    gathered.extend({ kind: z.literal('words') }),
    gathered.extend({ kind: z.literal('text') }),
    gathered.extend({ kind: z.literal('board') }),
    base.extend({ kind: z.literal('quiz'), counts, right: z.int() }),
  ]),
);

export const pollWithResults = exactly<PollWithResults>()(z.object({ poll, results }));
