import { z } from 'zod';
import { newPoll } from '../../../../model/editing/definition.ts';
import { type Audit, type Imported, type ImportPreview, KEY_NOTATIONS, type Poll } from '../../../../model/index.ts';
import { exactly } from './exactly.ts';
import { time, version } from './fields.ts';

const change = z.discriminatedUnion('what', [
  z.object({ at: time, what: z.enum(['title', 'minLabel', 'maxLabel']), from: z.string(), to: z.string() }),
  z.object({ at: time, what: z.literal('option'), option: z.string(), from: z.string(), to: z.string() }),
  z.object({ at: time, what: z.literal('correct'), from: z.array(z.string()), to: z.array(z.string()) }),
  z.object({ at: time, what: z.literal('reopened') }),
]);

const base = z.object({
  id: z.string(),
  version,
  edition: z.int().describe('Rises when an edit changes what an answer would mean'),
  title: z.string(),
  status: z.enum(['draft', 'open', 'closed']),
  options: z.array(z.object({ id: z.string(), label: z.string() })),
  results: z.enum(['live', 'after-vote', 'after-close', 'host']).describe('When voters and displays get the results'),
  allowChange: z.boolean(),
  revealed: z.boolean(),
  position: z.number().describe('Lower comes first in the running order'),
  seconds: z.int().nullable().describe('The countdown that starts when the poll opens'),
  deadline: time.nullable(),
  openedAt: time.nullable(),
  closedAt: time.nullable(),
  round: z.int(),
  previous: z.string().nullable().describe('The round before this one'),
  series: z.string().describe('Shared by all rounds of a question'),
  withheld: z.boolean().describe('Whether its right answer is kept back while another round is open'),
  history: z.array(change).describe('Corrections and reopenings since the first vote'),
});

const moderation = z.enum(['none', 'approve', 'private']);

export const poll = exactly<Poll>()(
  z.discriminatedUnion('kind', [
    base.extend({ kind: z.literal('choice'), maxChoices: z.int() }),
    base.extend({ kind: z.literal('ranking') }),
    base.extend({
      kind: z.literal('scale'),
      min: z.int(),
      max: z.int(),
      minLabel: z.string(),
      maxLabel: z.string(),
      style: z.enum(['numbers', 'stars']),
    }),
    base.extend({ kind: z.literal('words'), maxWords: z.int(), moderation }),
    base.extend({ kind: z.literal('text'), moderation }),
    base.extend({ kind: z.literal('board'), moderation, audienceItems: z.boolean() }),
    base.extend({
      kind: z.literal('quiz'),
      maxChoices: z.int(),
      points: z.int(),
      speedPoints: z.int(),
      correct: z.array(z.string()).optional().describe('The ids of the right options'),
    }),
  ]),
);

export const pollList = z.object({ polls: z.array(poll) });

export const audit = exactly<Audit>()(
  z.object({
    ok: z.boolean(),
    poll: z.string(),
    version,
    ballots: z.int(),
    voters: z.int(),
    retracted: z.int(),
    differences: z.array(z.object({ counter: z.string(), stored: z.number(), counted: z.number() })),
  }),
);

const notes = z.array(z.string()).describe('What was left out on purpose, and how right answers were read');

export const importOutcome = exactly<ImportPreview | Imported>()(
  z.discriminatedUnion('dryRun', [
    z.object({ dryRun: z.literal(false), polls: z.array(poll), notes }),
    z.object({
      dryRun: z.literal(true),
      polls: z.array(newPoll),
      notes,
      sheet: z.string().optional().describe('The sheet of an .xlsx file that was read'),
      sheets: z.array(z.string()).optional().describe('The sheets of an .xlsx file that hold polls'),
      correctAs: z.enum(KEY_NOTATIONS).optional().describe('How the Correct column was read'),
    }),
  ]),
);
