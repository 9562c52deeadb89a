import { z } from 'zod';
import { LIMITS } from '../constants.ts';
import { list } from '../input/fields.ts';
import { invalid } from '../input/parse.ts';
import { storedText, visible } from '../input/text.ts';
import { trimWording } from '../wording.ts';
import type { Counters, Figure, Option } from './kind.ts';

export const counts = z.record(z.string(), z.int()).describe('By option id, zeros too');

/** A number for each option id, zeros too. */
export type Counts = z.infer<typeof counts>;

export function optionLabels(max: number): z.ZodType<string[]> {
  return list(visible(storedText(LIMITS.optionLabel, trimWording)), 2, max).superRefine((labels, context) => {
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

export function labelOf(options: Option[], id: string): string | undefined {
  return options.find((each) => each.id === id)?.label;
}

/** A figure for each option that has a count. */
export function perOption(options: Option[], values: Counts, figure: Omit<Figure, 'value'>): Figure[] {
  return options.flatMap(({ id, label }) => (id in values ? { ...figure, answer: label, value: values[id] ?? 0 } : []));
}

/** Rows that only name options, such as a winner. */
export function naming(options: Option[], measure: string, ids: Array<string | null | undefined>): Figure[] {
  return ids.flatMap((id) => (id ? { measure, answer: labelOf(options, id), value: null } : []));
}
