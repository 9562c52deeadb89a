import {
  type Kind,
  type NewKindSettings,
  type NewPoll,
  type Poll,
  type PollChanges,
  trimWording,
} from 'tallyroom-client';
import { blankForm, filledOptions, hasOptions, type OptionRow, type PollForm } from './form.ts';
import { problemsOf } from './problems.ts';

const labels = (form: PollForm): string[] => filledOptions(form).map((row) => trimWording(row.label));

const SETTINGS: { [K in Kind]: (form: PollForm) => Required<NewKindSettings[K]> } = {
  choice: (form) => ({ options: labels(form), maxChoices: Number(form.maxChoices) }),
  ranking: (form) => ({ options: labels(form) }),
  scale: ({ style, min, max, minLabel, maxLabel }) => ({
    style,
    min: style === 'stars' ? 1 : Number(min),
    max: Number(max),
    minLabel: minLabel.trim(),
    maxLabel: maxLabel.trim(),
  }),
  words: ({ maxWords, moderation }) => ({ maxWords: Number(maxWords), moderation }),
  text: ({ moderation }) => ({ moderation }),
  board: ({ moderation, audienceItems }) => ({ moderation, audienceItems }),
  quiz: (form) => ({
    ...SETTINGS.choice(form),
    correct: filledOptions(form).flatMap((row, position) => (row.correct ? [position] : [])),
    points: Number(form.points),
    speedPoints: Number(form.speedPoints),
  }),
};

export function newPollOf(form: PollForm): NewPoll {
  const { kind, results, allowChange } = form;
  const seconds = form.seconds.trim() === '' ? null : Number(form.seconds);
  return { kind, title: trimWording(form.title), results, allowChange, seconds, ...SETTINGS[kind](form) } as NewPoll;
}

type Fields = Record<string, unknown>;

const fieldsOf = (form: PollForm): Fields => ({ ...newPollOf(form) });
const pick = (all: Fields, names: string[]): Fields => Object.fromEntries(names.map((name) => [name, all[name]]));

/** The server reads each of these pairs as a whole. */
const PAIRS = [
  ['options', 'correct'],
  ['results', 'allowChange'],
];

/** The fields of `to` that differ in `from`. */
export function changedFields(from: PollForm, to: PollForm): string[] {
  const [before, after] = [fieldsOf(from), fieldsOf(to)];
  return Object.keys(after).filter((field) => JSON.stringify(after[field]) !== JSON.stringify(before[field]));
}

/** Only what this host changed, so that saving does not undo another host's edit to another field. */
function fieldsToSave(base: PollForm, form: PollForm): string[] {
  const changed = changedFields(base, form).flatMap((field) => PAIRS.find((pair) => pair.includes(field)) ?? field);
  return Object.keys(fieldsOf(form)).filter((field) => base.kind !== form.kind || changed.includes(field));
}

/** Where saving this host's edit would undo another host's. */
export function clashingFields(base: PollForm, mine: PollForm, theirs: PollForm): string[] {
  const [saved, differing] = [fieldsToSave(base, mine), changedFields(mine, theirs)];
  return changedFields(base, theirs).filter(
    (field) => differing.includes(field) && (field === 'kind' || saved.includes('kind') || saved.includes(field)),
  );
}

/** The edit from `base` to `form`, to be made only if the poll is still as `seen` in the fields that it replaces. */
export function changesOf(base: PollForm, form: PollForm, seen: PollForm = base): PollChanges {
  if (form.kind !== seen.kind) return { ...newPollOf(form), expect: newPollOf(seen) };
  const fields = fieldsToSave(base, form);
  const changes = pick(fieldsOf(form), fields);
  // With its id, a corrected label keeps its votes.
  const entryOf = ({ id, label }: OptionRow): unknown =>
    id && seen.options.some((row) => row.id === id) ? { id, label: trimWording(label) } : trimWording(label);
  if (changes.options) changes.options = filledOptions(form).map(entryOf);
  return { ...changes, expect: pick(fieldsOf(seen), ['kind', ...fields]) };
}

/** The poll that phones would get. Stand-ins fill what is missing or wrong so far. */
export function previewOf(form: PollForm): Poll {
  const problems = problemsOf(form);
  const blank = blankForm(form.kind);
  const sound = { ...form };
  for (const field of ['seconds', 'maxChoices', 'maxWords'] as const) if (problems[field]) sound[field] = blank[field];
  if (problems.min || problems.max) Object.assign(sound, { min: blank.min, max: blank.max });
  const rows = hasOptions(form.kind) ? form.options : [];
  return {
    ...newPollOf(sound),
    id: 'preview',
    title: trimWording(form.title) || 'Your question',
    options: rows
      .filter((row) => row.label.trim() !== '' || filledOptions(form).length < 2)
      .map((row, index) => ({ id: `o${row.key}`, label: trimWording(row.label) || `Option ${index + 1}` })),
    correct: undefined,
    status: 'open',
    version: 1,
    edition: 1,
    revealed: false,
    position: 0,
    deadline: null,
    openedAt: null,
    closedAt: null,
    round: 1,
    previous: null,
  } as Poll;
}
