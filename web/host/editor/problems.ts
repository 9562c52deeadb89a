import { type Kind, LIMITS, trimWording } from 'tallyroom-client';
import { countGraphemes } from 'unicode-segmenter/grapheme';
import { filledOptions, type PollForm } from './form.ts';

/** What keeps a form from being saved, by field. The server has the last word. */
export type Problems = Partial<Record<keyof PollForm, string>>;

const SCALE_END = 1_000_000;
const MAX_STARS = 10;

function outside(typed: string, min: number, max: number): string | undefined {
  const fits = /^-?\d+$/.test(typed.trim()) && Number(typed) >= min && Number(typed) <= max;
  return fits ? undefined : `Enter a whole number from ${min.toLocaleString('en')} to ${max.toLocaleString('en')}.`;
}

function tooLong(text: string, limit: number): string | undefined {
  const length = countGraphemes(text.trim());
  return length > limit ? `${length} characters is too long: the limit is ${limit}.` : undefined;
}

function optionsProblem(form: PollForm, limit: number): string | undefined {
  const labels = filledOptions(form).map((row) => trimWording(row.label).normalize());
  if (labels.length < 2) return 'Write at least two options.';
  if (labels.length > limit) return `${labels.length} options are too many: the limit is ${limit}.`;
  const repeated = labels.find((label, index) => labels.indexOf(label) !== index);
  if (repeated) return `“${repeated}” is listed twice.`;
  const faults = form.options.map((row) => tooLong(row.label, LIMITS.optionLabel));
  const index = faults.findIndex(Boolean);
  return index < 0 ? undefined : `Option ${index + 1}: ${faults[index]}`;
}

const BY_KIND: Record<Kind, (form: PollForm) => Problems> = {
  choice: (form) => ({
    options: optionsProblem(form, LIMITS.options),
    maxChoices: outside(form.maxChoices, 1, Math.max(2, filledOptions(form).length)),
  }),
  ranking: (form) => ({ options: optionsProblem(form, LIMITS.rankingOptions) }),
  scale(form) {
    const ends = {
      minLabel: tooLong(form.minLabel, LIMITS.scaleLabel),
      maxLabel: tooLong(form.maxLabel, LIMITS.scaleLabel),
    };
    if (form.style === 'stars') return { ...ends, max: outside(form.max, 2, MAX_STARS) };
    const min = outside(form.min, -SCALE_END, SCALE_END - 1);
    const from = Number(form.min);
    return min ? { ...ends, min } : { ...ends, max: outside(form.max, from + 1, from + LIMITS.scalePoints - 1) };
  },
  words: (form) => ({ maxWords: outside(form.maxWords, 1, LIMITS.wordsPerVoter) }),
  text: () => ({}),
  board: () => ({}),
  quiz(form) {
    const { options, maxChoices } = BY_KIND.choice(form);
    const right = filledOptions(form).filter((row) => row.correct).length;
    const tooFew = Number(form.maxChoices) > 1 && Number(form.maxChoices) < right;
    return {
      options: options ?? (right === 0 ? 'Tick the right answer.' : undefined),
      maxChoices: maxChoices ?? (tooFew ? `Too few to pick all ${right} right answers.` : undefined),
      points: outside(form.points, 0, LIMITS.quizPoints),
      speedPoints: outside(form.speedPoints, 0, LIMITS.quizPoints),
    };
  },
};

export function problemsOf(form: PollForm): Problems {
  const all: Problems = {
    title: form.title.trim() === '' ? 'Write a question.' : tooLong(form.title, LIMITS.pollTitle),
    seconds: form.seconds.trim() === '' ? undefined : outside(form.seconds, 1, LIMITS.countdownSeconds),
    ...BY_KIND[form.kind](form),
  };
  return Object.fromEntries(Object.entries(all).filter(([, problem]) => problem));
}
