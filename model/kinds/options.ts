import type { z } from 'zod';
import type { Counters } from '../documents.ts';
import { type Counts, LIMITS, type Option, trimWording } from '../index.ts';
import { list } from '../input/list.ts';
import { invalid } from '../input/parse.ts';
import { text } from '../input/text.ts';

export function optionLabels(max: number): z.ZodType<string[]> {
  return list(text(LIMITS.optionLabel, trimWording), 2, max).superRefine((labels, context) => {
    const forms = labels.map((label) => label.normalize());
    const repeated = forms.find((label, index) => forms.indexOf(label) !== index);
    if (repeated) context.addIssue({ code: 'custom', message: `"${repeated}" is listed twice` });
  });
}

export function labelsOf(options: Option[]): string[] {
  return options.map((option) => option.label);
}

export function idsOf(options: Option[]): string[] {
  return options.map((option) => option.id);
}

export function checkMaxChoices(maxChoices: number, options: Option[]): number {
  if (maxChoices > options.length) throw invalid('maxChoices', `There are only ${options.length} options`);
  return maxChoices;
}

/** Checks that an answer lists 1 to `max` different options, and keeps their order. */
export function parseOptionList(options: Option[], max: number, input: unknown): string[] {
  if (!Array.isArray(input)) throw invalid('answer', 'Must be a list of option ids');
  if (input.length === 0) throw invalid('answer', 'Must name an option. To retract, send null');
  if (input.length > max) throw invalid('answer', `Too many options: the limit is ${max}`);
  if (!input.every((id) => options.some((option) => option.id === id))) {
    throw invalid('answer', 'Names an option that this poll does not have');
  }
  if (new Set(input).size !== input.length) throw invalid('answer', 'Names an option twice');
  return input;
}

/** As {@link parseOptionList}, for answers whose order means nothing. */
export function parseOptionSet(options: Option[], max: number, input: unknown): string[] {
  const chosen = parseOptionList(options, max, input);
  return idsOf(options).filter((id) => chosen.includes(id));
}

export function countsByOption(options: Option[], counters: Counters): Counts {
  return Object.fromEntries(options.map(({ id }) => [id, counters[id] ?? 0]));
}
