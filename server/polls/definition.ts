import { type Kind, LIMITS, type NewPoll, type Option } from 'tallyroom-client/protocol';
import { z } from 'zod';
import { randomText } from '../access/secrets.ts';
import { invalid, parse } from '../input/parse.ts';
import { text } from '../input/text.ts';
import { KINDS, kindOf } from '../kinds/index.ts';
import type { PollDefinition } from '../storage/documents.ts';

const ID_ALPHABET = 'abcdefghijklmnopqrstuvwxyz0123456789';

const commonFields = {
  title: text(LIMITS.pollTitle),
  results: z.enum(['live', 'after-vote', 'after-close', 'host']).optional(),
  allowChange: z.boolean().optional(),
  seconds: z.int().min(1).max(LIMITS.countdownSeconds).nullable().optional(),
  options: z.array(z.never('This kind of poll has no options')).optional(),
};

const schemas = Object.entries(KINDS).map(([kind, { fields }]) =>
  z.strictObject({ kind: z.literal(kind), ...commonFields, ...fields.shape }),
);

/** Each kind's `fields` are held to the SDK's types where they are declared. */
export const newPoll = z.discriminatedUnion('kind', schemas as [(typeof schemas)[number]], {
  error: (issue) => (issue.code === 'invalid_union' ? `Must be one of ${Object.keys(KINDS).join(', ')}` : undefined),
}) as z.ZodType as z.ZodType<NewPoll>;

export function newPollId(): string {
  return randomText(ID_ALPHABET, 12);
}

/** A label keeps its id through edits. A new label gets a new one, so a vote on its way never lands on another option. */
function identifyOptions(labels: string[], before: Option[]): Option[] {
  const known = new Map(before.map(({ id, label }) => [label, id]));
  return labels.map((label) => ({ id: known.get(label) ?? `o${randomText(ID_ALPHABET, 7)}`, label }));
}

/** Fills in a new poll's defaults, and refuses settings that contradict each other. */
export function definePoll(input: NewPoll, optionsBefore: Option[] = []): PollDefinition {
  const kind = kindOf(input);
  const scored = kind.score !== undefined;
  const { title, seconds = null, results = scored ? 'after-close' : 'live' } = input;
  if (scored && results !== 'after-close' && results !== 'host') {
    throw invalid('results', 'A poll with a right answer takes only after-close or host');
  }
  const { allowChange = !scored && results !== 'after-vote' } = input;
  const options = identifyOptions(('options' in input && input.options) || [], optionsBefore);
  return { kind: input.kind, title, options, results, allowChange, seconds, settings: kind.define(input, options) };
}

/** The new poll that would give this definition again. */
export function describePoll(poll: PollDefinition): NewPoll {
  const { kind, title, results, allowChange, seconds } = poll;
  return { kind, title, results, allowChange, seconds, ...kindOf(poll).describe(poll) } as NewPoll;
}

/** Fields left out keep their values, unless the kind changes. */
export function redefinePoll(poll: PollDefinition, changes: { kind?: Kind; [field: string]: unknown }): PollDefinition {
  if (changes.kind !== undefined && changes.kind !== poll.kind) return definePoll(parse(newPoll, changes));
  const kept: Record<string, unknown> = { ...describePoll(poll) };
  // `correct` holds positions, which would point at other labels in a new list.
  if ('options' in changes && JSON.stringify(changes.options) !== JSON.stringify(kept.options)) delete kept.correct;
  // Whoever switches to after-vote gets that setting's default, as on a new poll.
  if (changes.results === 'after-vote' && poll.results !== 'after-vote') delete kept.allowChange;
  return definePoll(parse(newPoll, { ...kept, ...changes }), poll.options);
}
