import type { Kind, NewKindSettings, NewPoll, Poll, PollChanges } from 'tallyroom-client';
import { blankForm, filledOptions, hasOptions, type PollForm } from './form.ts';
import { problemsOf } from './problems.ts';

const labels = (form: PollForm): string[] => filledOptions(form).map((row) => row.label.trim());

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
  return { kind, title: form.title.trim(), results, allowChange, seconds, ...SETTINGS[kind](form) } as NewPoll;
}

/** Only what this host changed, so that saving does not undo another host's edit to another field. */
export function changesOf(base: PollForm, form: PollForm): PollChanges {
  const before: Record<string, unknown> = { ...newPollOf(base) };
  const after = newPollOf(form);
  if (base.kind !== form.kind) return after;
  const differs = ([field, value]: [string, unknown]): boolean =>
    JSON.stringify(value) !== JSON.stringify(before[field]);
  const changed = Object.entries(after).filter(differs);
  // The server reads each of these pairs as a whole.
  const pairs = [
    ['options', 'correct'],
    ['results', 'allowChange'],
  ];
  const fields = changed.flatMap(([field]) => pairs.find((pair) => pair.includes(field)) ?? field);
  return Object.fromEntries(Object.entries(after).filter(([field]) => fields.includes(field)));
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
    title: form.title.trim() || 'Your question',
    options: rows
      .filter((row) => row.label.trim() !== '' || filledOptions(form).length < 2)
      .map((row, index) => ({ id: `o${row.key}`, label: row.label.trim() || `Option ${index + 1}` })),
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
