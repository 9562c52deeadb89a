import type { Kind, Moderation, Poll, ResultsSetting } from 'tallyroom-client';

export interface OptionRow {
  /** Tells rows apart while their labels change. */
  key: number;
  /** The saved option that this row stands for. */
  id?: string;
  label: string;
  correct: boolean;
}

/** A poll as it is being typed. It has the fields of every kind, so trying another kind loses nothing. */
export interface PollForm {
  kind: Kind;
  title: string;
  options: OptionRow[];
  results: ResultsSetting;
  allowChange: boolean;
  style: 'numbers' | 'stars';
  minLabel: string;
  maxLabel: string;
  moderation: Moderation;
  audienceItems: boolean;
  // Numbers stay text until they are saved, since a half-typed one is no number.
  seconds: string;
  maxChoices: string;
  min: string;
  max: string;
  maxWords: string;
  points: string;
  speedPoints: string;
}

export const hasOptions = (kind: Kind): boolean => kind === 'choice' || kind === 'ranking' || kind === 'quiz';

export const filledOptions = (form: PollForm): OptionRow[] => form.options.filter((row) => row.label.trim() !== '');

export function blankForm(kind: Kind): PollForm {
  return {
    kind,
    title: '',
    options: [0, 1].map((key) => ({ key, label: '', correct: false })),
    results: kind === 'quiz' ? 'after-close' : 'live',
    allowChange: kind !== 'quiz',
    style: 'numbers',
    minLabel: '',
    maxLabel: '',
    moderation: 'none',
    audienceItems: true,
    seconds: '',
    maxChoices: '1',
    min: '1',
    max: '5',
    maxWords: '3',
    points: '500',
    speedPoints: '500',
  };
}

export function formOf(poll: Poll): PollForm {
  const blank = blankForm(poll.kind);
  const shared = Object.entries(poll).filter(([field, value]) => field in blank && value !== null);
  const form = {
    ...blank,
    ...Object.fromEntries(shared.map(([field, value]) => [field, typeof value === 'number' ? String(value) : value])),
  };
  const correct = (poll.kind === 'quiz' && poll.correct) || [];
  const rows = poll.options.map(({ id, label }, key) => ({ key, id, label, correct: correct.includes(id) }));
  return { ...form, options: hasOptions(poll.kind) ? rows : blank.options };
}

/** A quiz keeps its answer secret, so going to or from one brings that kind's defaults. */
export function withKind(form: PollForm, kind: Kind): PollForm {
  if ((kind === 'quiz') === (form.kind === 'quiz')) return { ...form, kind };
  const { results, allowChange } = blankForm(kind);
  return form.results === 'host' ? { ...form, kind, allowChange } : { ...form, kind, results, allowChange };
}

/** Whoever sees the results after voting should not then vote again, unless the host says so. */
export function withResults(form: PollForm, results: ResultsSetting): PollForm {
  return { ...form, results, allowChange: results === 'after-vote' ? false : form.allowChange };
}
