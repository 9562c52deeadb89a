import { setImmediate as nextTurn } from 'node:timers/promises';

/** Null is an empty cell. */
export type Cell = string | number | null;

/** Records to write: JSON takes them as they are, and a spreadsheet takes their cells. */
export interface Table<Entry = unknown> {
  name: string;
  headings: string[];
  /** Read once, as the file is written. */
  records: AsyncIterable<Entry> | Iterable<Entry>;
  cells(record: Entry): Cell[];
}

/** A cell as it was read. */
export interface ReadCell {
  /** What the spreadsheet shows, trimmed. */
  text: string;
  /** The value behind a plain number, whatever its format. */
  number?: number;
  /** Why the cell cannot be trusted. */
  fault?: string;
}

export interface ReadRow {
  /** As the spreadsheet numbers it. */
  number: number;
  /** Empty cells are holes. */
  cells: Array<ReadCell | undefined>;
}

export interface ReadSheet {
  /** A CSV file has none. */
  name?: string;
  hidden?: boolean;
  /** Those with content. */
  rows: ReadRow[];
  /** Why it could not be read. That matters only if it is the sheet with the polls. */
  fault?: string;
}

/** What an uploaded file holds. JSON stays text, a piece for each poll, so that no one step parses it all. */
export type Upload = { sheets: ReadSheet[] } | { json: string[] };

/** 0 is A, and 26 is AA. */
export function columnLetters(index: number): string {
  return (index < 26 ? '' : columnLetters(Math.floor(index / 26) - 1)) + String.fromCharCode(65 + (index % 26));
}

// A spreadsheet runs a CSV cell that starts like a formula, unless an apostrophe comes first. Text that already has
// apostrophes there gets one more, so that taking one off always gives the text back.
const LIKE_FORMULA = /^'*[=+\-@＝＋－＠\t\r]/;

export function guardFormula(text: string): string {
  return LIKE_FORMULA.test(text) ? `'${text}` : text;
}

export function unguardFormula(text: string): string {
  return text.startsWith("'") && LIKE_FORMULA.test(text) ? text.slice(1) : text;
}

const CHUNK_LENGTH = 64 * 1024;

/** Joins small pieces of text into chunks, and lets votes through after each. */
export async function* inChunks(pieces: AsyncIterable<string>): AsyncGenerator<Uint8Array> {
  let chunk = '';
  for await (const piece of pieces) {
    chunk += piece;
    if (chunk.length < CHUNK_LENGTH) continue;
    yield Buffer.from(chunk);
    chunk = '';
    await nextTurn();
  }
  if (chunk !== '') yield Buffer.from(chunk);
}
