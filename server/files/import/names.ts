import type { Kind } from '../../../model/index.ts';
import { KINDS, MODERATION, RESULTS, SETTINGS, STYLES } from '../../../web/host/wording.ts';
import { COLUMNS, FIELDS, type Field } from '../sheets/poll-columns.ts';

/** What question banks, such as those of Kahoot, Blooket and Quizizz, call our columns. */
const OTHER_HEADINGS: Partial<Record<Field, string[]>> = {
  kind: ['Type', 'Poll type', 'Question type'],
  options: ['Choices', 'Answers'],
  correct: ['Answer', 'Right', 'Right answer', 'Correct answer', 'Correct answer(s)', 'Correct option', 'Answer key'],
  seconds: ['Countdown', 'Time limit', 'Time limit (sec)', 'Time limit (seconds)', 'Time (sec)', 'Time in seconds'],
};

/** Any other unknown column is refused: it may be a misspelt setting, or hold options. */
const IGNORED_HEADINGS = [
  ...['Note', 'Comment', 'Remark', 'Description', 'Explanation', 'Answer explanation', 'Feedback', 'Hint'],
  ...['Author', 'Source', 'Slide', 'Topic', 'Subject', 'Category', 'Difficulty', 'Tag'],
  ...['ID', 'No.', 'Nr', 'Number', '#', 'Question #', 'Question no.', 'Question number'],
  ...['Image', 'Image link', 'Question image'],
];

/** Patterns for the advice that templates put after a heading. Other endings stay: "(min)" changes what is meant. */
const ADVICE = [
  'optional',
  'required',
  'max\\W+\\d+ (?:characters|chars|seconds)',
  'choose at least one',
  'only include answer #',
  '[\\d, ]+or \\d+ secs',
];
const ADVICE_AT_END = `[\\s(–-]+(?:${ADVICE.join('|')})\\)?\\s*$`;
const ADVICE_ENDING = new RegExp(ADVICE_AT_END, 'i');

/** The one heading that every sheet of polls has. */
export const TITLE_HEADING = new RegExp(
  `^(title|question|(poll|question)[\\s_-]?(title|question|text))(\\s?[:*]?$|${ADVICE_AT_END})`,
  'i',
);

/** Quizizz's template explains its columns in the row below the header. This is the cell under the title. */
export const INSTRUCTIONS = /^Text of the question\s+\(required\)$/i;

/** The start of a heading or a keyword, without its case, spaces and punctuation. */
export function plain(text: string): string {
  return text
    .slice(0, 100)
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}#]/gu, '');
}

/** The number that `2` or `b` stands for. */
export function ordinal(mark: string): number {
  return /^\d/.test(mark) ? Number(mark) : Number.parseInt(mark, 36) - 9;
}

const isAmong = (text: string, names: Array<string | undefined>): boolean =>
  names.some((name) => name !== undefined && plain(name) === plain(text));

const withoutAdvice = (heading: string): string => heading.slice(0, 100).replace(ADVICE_ENDING, '');

const EDITOR_LABELS: Partial<Record<Field, string>> = SETTINGS;
const FIELD_BY_HEADING: ReadonlyMap<string, Field> = new Map(
  FIELDS.flatMap((field) =>
    [COLUMNS[field].heading, EDITOR_LABELS[field] ?? field, ...(OTHER_HEADINGS[field] ?? [])].map(
      (heading) => [plain(heading), field] as const,
    ),
  ),
);

export function fieldHeaded(heading: string): Field | undefined {
  return TITLE_HEADING.test(heading) ? 'title' : FIELD_BY_HEADING.get(plain(withoutAdvice(heading)));
}

/** For a column that holds one option: the number in its heading, if there is one. */
export function optionHeaded(heading: string): { number?: number } | undefined {
  const found = /^(?:(?:option|choice|answer)(\d{1,3}|[a-z])?|([a-h]))$/.exec(plain(withoutAdvice(heading)));
  const mark = found?.[1] ?? found?.[2];
  return found ? { number: mark === undefined ? undefined : ordinal(mark) } : undefined;
}

export function isIgnored(heading: string): boolean {
  const name = plain(withoutAdvice(heading));
  return isAmong(name, IGNORED_HEADINGS) || isAmong(name.replace(/s$/, ''), IGNORED_HEADINGS);
}

/** For each column of keywords: its values, each with the editor's words for it. */
export const KEYWORDS: Partial<Record<Field, Record<string, string>>> = {
  kind: Object.fromEntries(Object.entries(KINDS).map(([kind, { name }]) => [kind, name])),
  results: RESULTS,
  moderation: MODERATION,
  style: STYLES,
};

/** In a question bank, these kinds are quizzes where there is a right answer. */
const CHOICE_OR_QUIZ = [KINDS.choice.name, 'Single choice', 'MCQ', 'True/False', 'True or false', 'Checkbox'];

const OTHER_KINDS: Partial<Record<Kind, string[]>> = {
  choice: ['Poll', ...CHOICE_OR_QUIZ],
  scale: ['Rating'],
  text: ['Open-ended'],
  board: ['Q&A'],
};

export const mayBeQuiz = (kind: string): boolean => isAmong(kind, CHOICE_OR_QUIZ);

/** In Quizizz, voters tick any number of such a question's options. */
export const isCheckbox = (kind: string): boolean => isAmong(kind, ['Checkbox']);

export function keywordNamed(field: Field, text: string): string | undefined {
  const others = (value: string): string[] => (field === 'kind' && OTHER_KINDS[value as Kind]) || [];
  const keywords = Object.entries(KEYWORDS[field] ?? {});
  return keywords.find(([value, words]) => isAmong(text, [value, words, ...others(value)]))?.[0];
}
