import { invalid } from '../input/parse.ts';
import { COLUMNS, FIELDS, type Field } from '../sheets/poll-columns.ts';
import { columnLetters, type ReadRow } from '../sheets/table.ts';

/** The one heading that every sheet of polls has. */
export const TITLE_HEADING = /^(title|question|(poll|question)[\s_-]?(title|question|text))\s?[:*]?$/i;
const OPTION_HEADING = /^(?:option|choice|answer)(\d{1,3}|[a-z])?$/;
/** Any other unknown column is refused: it may be a misspelt setting, or hold options. */
const IGNORED = /^((note|comment|remark|description|explanation|author|source|slide|topic)s?|id|no|nr|number|#)$/;

export interface Header {
  row: ReadRow;
  /** Columns, counted from 0. */
  fields: Map<Field, number>;
  /** The columns that hold one option each, by their own numbers and in that order. */
  options: Array<{ number: number; column: number }>;
  ignored: number[];
}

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

export function quoted(text: string): string {
  return JSON.stringify(text.length > 60 ? `${text.slice(0, 60).toWellFormed()}…` : text);
}

function fieldOf(heading: string): Field | undefined {
  if (TITLE_HEADING.test(heading)) return 'title';
  const name = plain(heading);
  return FIELDS.find((field) => field.toLowerCase() === name || COLUMNS[field].aliases?.includes(name));
}

/** The first row with a title heading and another that we know. A lone "Question" may be the sheet's own title. */
export function findHeaderRow(rows: ReadRow[]): ReadRow | undefined {
  const titled = rows.filter(({ cells }) => cells.some((cell) => cell && TITLE_HEADING.test(cell.text)));
  const isOther = (text: string): boolean => OPTION_HEADING.test(plain(text)) || (fieldOf(text) ?? 'title') !== 'title';
  return titled.find(({ cells }) => cells.some((cell) => cell && isOther(cell.text))) ?? titled[0];
}

export function readHeader(row: ReadRow): Header {
  const header: Header = { row, fields: new Map(), options: [], ignored: [] };
  for (const [column, cell] of row.cells.entries()) {
    if (!cell) continue;
    const place = `Row ${row.number}, column ${columnLetters(column)}`;
    const field = fieldOf(cell.text);
    const option = field ? null : OPTION_HEADING.exec(plain(cell.text));
    const number = option?.[1] ? ordinal(option[1]) : header.options.length + 1;
    if (field ? header.fields.has(field) : option && header.options.some((other) => other.number === number)) {
      throw invalid(place, `${quoted(cell.text)} repeats an earlier column. Keep one of them.`);
    }
    if (field) header.fields.set(field, column);
    else if (option) header.options.push({ number, column });
    else if (IGNORED.test(plain(cell.text))) header.ignored.push(column);
    else {
      const known = FIELDS.map((each) => (each === 'options' ? 'Option 1, Option 2, ...' : COLUMNS[each].heading));
      throw invalid(place, `${quoted(cell.text)} is no known column. Name it Notes, or one of: ${known.join(', ')}.`);
    }
  }
  header.options.sort((a, b) => a.number - b.number);
  return header;
}
