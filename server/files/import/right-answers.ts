import type { KeyNotation } from '../../../model/index.ts';
import { invalid } from '../../../model/input/parse.ts';
import { orRefusal, Refusal } from '../../../model/refusal.ts';
import type { ReadRow } from '../sheets/table.ts';
import { quoted, wholeNumberIn } from './cells.ts';
import type { Header } from './header.ts';
import { ordinal } from './names.ts';
import { countsFromZero, readOptions, type SheetOption, splitAt } from './options.ts';

/** What a sheet's Correct column says as a whole. */
export interface KeyColumn {
  /** The ways in which its cells may be written. With several, a cell must mean the same in all that read it. */
  notations: KeyNotation[];
  /** No one notation reads every cell. */
  mixed: boolean;
  /** Those that some cell needs. */
  used: KeyNotation[];
}

/** "Option 2" names a column in every notation. An export writes these. */
const BY_HEADING = /^option\s*(\d+|[a-z])$/i;
const HEADING_LIST = /^option \d+(; option \d+)+$/i;
const NUMERIC_LABEL = /^[-−]?[\d.,]+$/;

const partsOf = (key: string): string[] => splitAt(key, [/[\r\n]/, /\|/, /;/, /,/]);

/** The number that `2`, `2.` or `(2)` stands for or, in letters, `b`. */
function markIn(text: string, notation: KeyNotation): number | undefined {
  const mark = text.normalize('NFKC').replace(/^\(|[.)]$/g, '');
  if (notation === 'letters') return /^[a-z]$/i.test(mark) ? ordinal(mark) : undefined;
  // Here a comma separates two numbers.
  return mark.includes(',') ? undefined : wholeNumberIn(mark);
}

function byText(text: string, options: SheetOption[]): SheetOption | undefined {
  const matching = (form: (label: string) => string): SheetOption[] => {
    const wanted = form(text);
    return options.filter(({ label }) => form(label) === wanted);
  };
  const [exact] = matching((label) => label.normalize());
  const [loose, rival] = exact ? [exact] : matching((label) => label.normalize('NFKC').toLowerCase());
  return rival ? undefined : loose;
}

function optionNamed(text: string, notation: KeyNotation, options: SheetOption[]): SheetOption | undefined {
  const heading = BY_HEADING.exec(text)?.[1];
  const headed = heading && options.find(({ number }) => number === ordinal(heading));
  if (headed) return headed;
  if (notation === 'text') return HEADING_LIST.test(text) ? undefined : byText(text, options);
  const mark = markIn(text, notation);
  const first = notation === 'from-0' ? 0 : 1;
  return mark === undefined ? undefined : options.find(({ place }) => place === mark - first);
}

/** The options that a cell names in this notation, if all of it can be read so. */
function readAs(key: string, notation: KeyNotation, options: SheetOption[]): SheetOption[] | undefined {
  const whole = optionNamed(key, notation, options);
  if (whole) return [whole];
  const named = partsOf(key).map((part) => optionNamed(part, notation, options));
  return named.length > 0 && !named.includes(undefined) ? options.filter((each) => named.includes(each)) : undefined;
}

/** Decides how the right answers are written: "2" is an option's text beside "Wren", and its number beside "3". */
export function readKeyColumn(header: Header, rows: ReadRow[], chosen: KeyNotation | undefined): KeyColumn {
  const column = header.fields.get('correct');
  const possible: KeyNotation[] = chosen ? [chosen] : ['text', countsFromZero(header) ? 'from-0' : 'from-1', 'letters'];
  const readable = rows
    .map((row) => {
      const key = column === undefined ? undefined : row.cells[column]?.text;
      const options = orRefusal(() => readOptions(header, row));
      return key && !(options instanceof Refusal) ? possible.filter((each) => readAs(key, each, options)) : [];
    })
    .filter((ways) => ways.length > 0);
  const fitting = possible.filter((each) => readable.every((ways) => ways.includes(each)));
  if (fitting.length > 0) return { notations: fitting, mixed: false, used: fitting.length === 1 ? fitting : [] };
  const used = possible.filter((each) => readable.some(([first]) => first === each));
  return { notations: possible, mixed: true, used };
}

export function keyNotes({ mixed, used }: KeyColumn): string[] {
  return [
    mixed && 'The right answers are written in more than one way, so each was read on its own. Check them.',
    used.includes('from-1') && 'Numbers of right answers count from 1: 1 is the first option.',
    used.includes('from-0') && 'Numbers of right answers count from 0: 0 is the first option, and 1 the second.',
  ].filter((note) => note !== false);
}

/** The refusal of a cell that the option `correctAs` would settle. */
const unsettled = (cause: string): Refusal => invalid('correctAs', cause);

const ZERO = 'Numbers count from 1, so "0" names no option. If 0 is the first option in this file, count from 0';

function rightOptions(key: string, column: KeyColumn, options: SheetOption[]): SheetOption[] {
  const readings = column.notations.flatMap((notation) => {
    const named = readAs(key, notation, options);
    return named ? { notation, named } : [];
  });
  const [reading] = readings;
  const numbered = column.used.includes('from-1') || (!reading && column.notations.includes('from-1'));
  if (numbered && markIn(key, 'from-1') === 0) throw unsettled(ZERO);
  if (!reading) {
    const parts = partsOf(key);
    if (parts.length > 1) return parts.flatMap((part) => rightOptions(part, column, options));
    throw invalid('correct', `${quoted(key)} is not one of this row's options`);
  }

  const headings = (named: SheetOption[]): string => named.map(({ number }) => `Option ${number}`).join('; ');
  const advice = (named: SheetOption[]): string =>
    `"${headings(named)}" for ${named.map(({ label }) => quoted(label)).join(' and ')}`;
  const rival = readings.find(({ named }) => headings(named) !== headings(reading.named));
  if (rival) {
    const either = `${advice(reading.named)}, or ${advice(rival.named)}`;
    throw unsettled(`${quoted(key)} is ambiguous. Say how right answers are written, or write ${either}`);
  }
  // Beside keys that are texts, "3" for the options 2, 4 and 6 is as likely a slip as a place.
  const isPlace = reading.notation.startsWith('from');
  if (isPlace && column.used.includes('text') && options.every(({ label }) => NUMERIC_LABEL.test(label))) {
    throw invalid('correct', `${quoted(key)} is not one of this row's options. Write ${advice(reading.named)}`);
  }
  return reading.named;
}

/** The positions of the right options. */
export function readCorrect(key: string, column: KeyColumn, options: SheetOption[]): number[] {
  return [...new Set(rightOptions(key, column, options))].map((option) => options.indexOf(option));
}
