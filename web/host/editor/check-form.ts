import type { Poll } from 'tallyroom-client';
import { trimWording } from 'tallyroom-client';
import { z } from 'zod';
import { readDefinition } from '../../../model/editing/definition.ts';
import { kindOf } from '../../../model/kinds/index.ts';
import { newPoll } from '../../../model/polls.ts';
import { orRefusal, Refusal } from '../../../model/refusal.ts';
import { hostViewOf } from '../../kinds/host-view.tsx';
import {
  defaultOf,
  filledOptions,
  hasOptions,
  hasTicks,
  isScoredForm,
  newPollOf,
  type OptionRow,
  type PollForm,
  settingsOf,
  valuesOf,
} from './poll-form.ts';

/** What keeps a form from being saved: a sentence for each field at fault. */
export type Problems = Record<string, string | undefined>;

function askForNumber({ format, minValue, maxValue }: z.ZodNumber): string {
  if (!format) return 'Enter a number such as 1234.5, with no commas.';
  const [from, to] = [minValue?.toLocaleString('en'), maxValue?.toLocaleString('en')];
  const range = maxValue === Number.MAX_SAFE_INTEGER ? `, ${from} or more` : ` from ${from} to ${to}`;
  return `Enter a whole number${range}.`;
}

function wordIssue(form: PollForm, { path, code, message }: z.core.$ZodIssue): [field: string, sentence: string] {
  const [field, position] = path as [string, number?];
  if (field === 'title' && form.title.trim() === '') return [field, 'Write a question.'];
  if (field === 'correct' && hasTicks(form)) return ['options', 'Tick the right answer.'];
  if (field === 'options' && code === 'too_small') return [field, 'Write at least two options.'];
  if (position !== undefined) {
    return [field, `Option ${form.options.indexOf(filledOptions(form)[position] as OptionRow) + 1}: ${message}.`];
  }
  const setting = settingsOf(form)[field];
  const values = setting && valuesOf(setting);
  return [field, values instanceof z.ZodNumber ? askForNumber(values) : `${message}.`];
}

/** The server's own checks: each field, and then whether they fit together. */
export function problemsOf(form: PollForm): Problems {
  const poll = newPollOf(form);
  const problems: Problems = {};
  for (const issue of newPoll.safeParse(poll).error?.issues ?? []) {
    const [field, sentence] = wordIssue(form, issue);
    problems[field] ??= sentence;
  }
  const refusal = orRefusal(() => readDefinition({ ...poll, title: '?', seconds: null }));
  if (refusal instanceof Refusal && Object.keys(problems).every((field) => field === 'title' || field === 'seconds')) {
    const { field = '', message } = refusal;
    problems[hostViewOf(form).problemsAt?.[field] ?? field] = `${message.replace(`${field}: `, '')}.`;
  }
  return problems;
}

/** The poll that phones would get. Stand-ins fill what is missing or wrong so far. */
export function previewOf(form: PollForm): Poll {
  const poll: Record<string, unknown> = { ...newPollOf(form) };
  const settings = Object.entries(kindOf(form).settings);
  const problems = problemsOf(form);
  // One number's default need not fit another's value, so all of them give way together.
  const faulty = settings.some(([name, { secret }]) => problems[name] && !secret);
  for (const [name, setting] of settings) {
    if (setting.secret) delete poll[name];
    else if (faulty && valuesOf(setting) instanceof z.ZodNumber) poll[name] = defaultOf(setting);
  }
  const rows = filledOptions(form).length < 2 ? form.options : filledOptions(form);
  return {
    ...poll,
    id: 'preview',
    title: trimWording(form.title) || 'Your question',
    options: (hasOptions(form) ? rows : []).map((row, index) => ({
      id: `o${row.key}`,
      label: trimWording(row.label) || `Option ${index + 1}`,
    })),
    scored: isScoredForm(form),
    status: 'open',
    edition: 1,
    revealed: false,
  } as Poll;
}
