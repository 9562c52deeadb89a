import { setImmediate as nextTurn } from 'node:timers/promises';
import { LIMITS } from 'tallyroom-client/protocol';
import { invalid, parse } from '../input/parse.ts';
import { definePoll, newPoll } from '../polls/definition.ts';
import { orRefusal, Refusal } from '../refusal.ts';
import type { ReadRow, ReadSheet, Upload } from '../sheets/table.ts';
import type { PollDefinition } from '../storage/documents.ts';
import { findHeaderRow, type Header, quoted, readHeader } from './header.ts';
import { readPollRow } from './poll-row.ts';

const MAX_FAULTS = 10;

export interface FilePolls {
  polls: PollDefinition[];
  notes: string[];
}

/** Reads one poll on each turn of the event loop, and reports the faults together. */
async function readEach<Source>(
  sources: Source[],
  read: (source: Source, index: number) => PollDefinition | Refusal,
): Promise<PollDefinition[]> {
  if (sources.length === 0) throw invalid('', 'The file holds no polls.');
  const polls: PollDefinition[] = [];
  const faults: string[] = [];
  for (const [index, source] of sources.entries()) {
    const outcome = read(source, index);
    if (!(outcome instanceof Refusal)) polls.push(outcome);
    else if (faults.push(outcome.message) === MAX_FAULTS) break;
    await nextTurn();
  }
  if (faults.length > 0) throw invalid('', faults.join('\n'));
  return polls;
}

function readJsonPoll(json: string, index: number): PollDefinition | Refusal {
  const outcome = orRefusal(() => definePoll(parse(newPoll, JSON.parse(json))));
  return outcome instanceof Refusal ? invalid(`Poll ${index + 1}`, outcome.message) : outcome;
}

function chooseSheet(sheets: ReadSheet[], wanted: string | undefined): ReadSheet | undefined {
  const names = (some: ReadSheet[]): string => some.map(({ name }) => quoted(name ?? '')).join(', ');
  if (wanted !== undefined && sheets[0]?.name !== undefined) {
    const named = sheets.find(({ name }) => name?.toLowerCase() === wanted.toLowerCase());
    if (!named) throw invalid('sheet', `There is no sheet ${quoted(wanted)}. The file has ${names(sheets)}.`);
    return named;
  }
  const shown = sheets.filter(({ hidden }) => !hidden);
  const headed = shown.filter(({ rows }) => findHeaderRow(rows));
  // The other sheets of an export have a title column too, beside columns that no poll has.
  const fitting = headed.filter(
    ({ rows }) => !(orRefusal(() => readHeader(findHeaderRow(rows) as ReadRow)) instanceof Refusal),
  );
  if (fitting.length > 1) {
    throw invalid('', `Several sheets hold polls: ${names(fitting)}. Keep one, or name it with ?sheet=NAME.`);
  }
  return fitting[0] ?? headed[0] ?? shown.find(({ fault }) => fault) ?? shown.find(({ rows }) => rows.length > 0);
}

/** Leaves out a repeated header, and a row with only its number or a note. */
function holdsPoll({ row: headings, ignored }: Header, { cells }: ReadRow): boolean {
  return cells.some((cell, column) => cell && !ignored.includes(column) && cell.text !== headings.cells[column]?.text);
}

/** All the polls in a file, checked as any new poll is. One fault refuses the whole file. */
export async function readFilePolls(upload: Upload, sheetName: string | undefined): Promise<FilePolls> {
  if ('json' in upload) return { polls: await readEach(upload.json, readJsonPoll), notes: [] };

  const sheet = chooseSheet(upload.sheets, sheetName);
  if (sheet?.fault) throw invalid(`Sheet ${quoted(sheet.name ?? '')}`, sheet.fault);
  if (!sheet?.rows[0]) throw invalid('', 'The file is empty.');
  const headerRow = findHeaderRow(sheet.rows);
  if (!headerRow) {
    const advice =
      'There is no header with a Title column. Above the polls, add a row such as: Title, Option 1, Option 2.';
    throw invalid(`Row ${sheet.rows[0].number}`, advice);
  }
  const header = readHeader(headerRow);
  const rows = sheet.rows.filter((row) => row.number > headerRow.number && holdsPoll(header, row));
  const tooMany = rows[LIMITS.pollsPerRoom];
  if (tooMany) throw invalid(`Row ${tooMany.number}`, `Too many polls: a room holds ${LIMITS.pollsPerRoom}.`);

  const others = upload.sheets.filter((other) => other !== sheet && (other.rows.length > 0 || other.fault));
  const notes = [
    ...others.map(({ name }) => `The sheet ${quoted(name ?? '')} was left out.`),
    ...header.ignored.map((column) => `The column ${quoted(headerRow.cells[column]?.text ?? '')} was left out.`),
    ...(sheet.rows[0] === headerRow ? [] : [`What stands above the header, row ${headerRow.number}, was left out.`]),
  ];
  return { polls: await readEach(rows, (row) => readPollRow(header, row)), notes };
}
