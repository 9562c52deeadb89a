import { z } from 'zod';
import { randomText } from '../../server/access/secrets.ts';
import type { PollDefinition } from '../documents.ts';
import { type Kind, LIMITS, type NewPoll, type Option, trimWording } from '../index.ts';
import { list } from '../input/list.ts';
import { invalid, parse } from '../input/parse.ts';
import { text } from '../input/text.ts';
import { KINDS, kindOf } from '../kinds/index.ts';
import { idsOf } from '../kinds/options.ts';

const ID_ALPHABET = 'abcdefghijklmnopqrstuvwxyz0123456789';

const commonFields = {
  title: text(LIMITS.pollTitle, trimWording),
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

const editedOptions = list(
  z.preprocess(
    (entry) => (typeof entry === 'object' && entry !== null && !Array.isArray(entry) ? entry : { label: entry }),
    z.strictObject({ id: z.string().optional(), label: z.unknown() }),
  ),
  0,
  LIMITS.options,
);

export function newPollId(): string {
  return randomText(ID_ALPHABET, 12);
}

/** A label keeps its id through edits. A new label gets a new one, so a vote on its way never lands on another option. */
function identifyOptions(labels: string[], before: Option[], given: Array<string | undefined>): Option[] {
  const known = new Map(before.filter(({ id }) => !given.includes(id)).map(({ id, label }) => [label, id]));
  return labels.map((label, index) => ({
    id: given[index] ?? known.get(label) ?? `o${randomText(ID_ALPHABET, 7)}`,
    label,
  }));
}

/** Takes an edit's options apart: each is a label, or names the option whose label it corrects. */
function readOptions(poll: PollDefinition, input: unknown): { labels: unknown[]; ids: Array<string | undefined> } {
  const entries = parse(editedOptions, input, 'options');
  const ids = entries.map(({ id }) => id);
  for (const [index, id] of ids.entries()) {
    if (id === undefined) continue;
    if (!idsOf(poll.options).includes(id))
      throw invalid(`options.${index}`, 'Names an option that this poll does not have');
    if (ids.indexOf(id) !== index) throw invalid(`options.${index}`, 'Names an option twice');
  }
  return { labels: entries.map(({ label }) => label), ids };
}

/** Fills in a new poll's defaults, and refuses settings that contradict each other. */
export function definePoll(
  input: NewPoll,
  optionsBefore: Option[] = [],
  ids: Array<string | undefined> = [],
): PollDefinition {
  const kind = kindOf(input);
  const scored = kind.score !== undefined;
  const { title, seconds = null, results = scored ? 'after-close' : 'live' } = input;
  if (scored && results !== 'after-close' && results !== 'host') {
    throw invalid('results', 'A poll with a right answer takes only after-close or host');
  }
  const { allowChange = !scored && results !== 'after-vote' } = input;
  const options = identifyOptions(('options' in input && input.options) || [], optionsBefore, ids);
  return { kind: input.kind, title, options, results, allowChange, seconds, settings: kind.define(input, options) };
}

/** The new poll that would give this definition again. */
export function describePoll(poll: PollDefinition): NewPoll {
  const { kind, title, results, allowChange, seconds } = poll;
  return { kind, title, results, allowChange, seconds, ...kindOf(poll).describe(poll) } as NewPoll;
}

/** Fields left out keep their values, unless the kind changes. */
export function redefinePoll(poll: PollDefinition, changes: { kind?: Kind; [field: string]: unknown }): PollDefinition {
  const { labels, ids = [] } = changes.options === undefined ? {} : readOptions(poll, changes.options);
  const fields = labels ? { ...changes, options: labels } : changes;
  if (changes.kind !== undefined && changes.kind !== poll.kind) return definePoll(parse(newPoll, fields));
  const kept: Record<string, unknown> = { ...describePoll(poll) };
  // `correct` holds positions, which would point at other labels in a new list.
  const staysInPlace = ({ id, label }: Option, index: number): boolean =>
    ids[index] ? ids[index] === id : labels?.[index] === label;
  if (labels && (labels.length !== poll.options.length || !poll.options.every(staysInPlace))) delete kept.correct;
  // Whoever switches to after-vote gets that setting's default, as on a new poll.
  if (changes.results === 'after-vote' && poll.results !== 'after-vote') delete kept.allowChange;
  return definePoll(parse(newPoll, { ...kept, ...fields }), poll.options, ids);
}
