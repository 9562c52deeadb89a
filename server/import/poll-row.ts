import type { Kind } from 'tallyroom-client/protocol';
import { invalid, parse } from '../input/parse.ts';
import { KINDS } from '../kinds/index.ts';
import { definePoll, newPoll } from '../polls/definition.ts';
import { orRefusal, Refusal } from '../refusal.ts';
import { COLUMNS, type Field } from '../sheets/poll-columns.ts';
import { columnLetters, type ReadRow } from '../sheets/table.ts';
import type { PollDefinition } from '../storage/documents.ts';
import { readSetting } from './cells.ts';
import { type Header, quoted } from './header.ts';
import { readCorrect, type SheetOption, splitOptions } from './options.ts';

const KIND_FIELDS = new Set(Object.values(KINDS).flatMap(({ fields }) => Object.keys(fields.shape)));

function readOptions(header: Header, { cells }: ReadRow): SheetOption[] {
  const apart = header.options.flatMap(({ number, column }) =>
    cells[column] ? { number, label: cells[column].text } : [],
  );
  const listed = header.fields.get('options');
  const run = listed === undefined ? [] : cells.slice(listed, endOfRun(header, listed));
  const together = run.flatMap((cell, index) => (cell ? { number: index + 1, label: cell.text } : []));
  const [first, second] = together;
  if (!first) return apart;
  if (apart.length > 0) throw invalid('options', 'Use this column or the numbered ones, not both');
  return second ? together : splitOptions(first.label);
}

/** The columns without a heading after "Options" hold options too. */
function endOfRun({ row }: Header, start: number): number {
  const next = row.cells.findIndex((cell, column) => cell && column > start);
  return next < 0 ? Number.POSITIVE_INFINITY : next;
}

function checkCells(header: Header, { cells }: ReadRow): void {
  const listed = header.fields.get('options');
  for (const [column, cell] of cells.entries()) {
    if (!cell || header.ignored.includes(column)) continue;
    const place = `column ${columnLetters(column)}`;
    if (cell.fault) throw invalid(place, cell.fault);
    if (header.row.cells[column] || (listed !== undefined && column > listed && column < endOfRun(header, listed)))
      continue;
    throw invalid(place, `${quoted(cell.text)} has no heading. Add one, or in CSV put quotes around text with a comma`);
  }
}

function readFields(header: Header, row: ReadRow, options: SheetOption[]): Record<string, unknown> {
  const fields: Record<string, unknown> = options.length > 0 ? { options: options.map(({ label }) => label) } : {};
  for (const [field, column] of header.fields) {
    const cell = row.cells[column];
    if (!cell || field === 'options') continue;
    fields[field] = field === 'correct' ? readCorrect(cell.text, options) : readSetting(field, cell);
  }
  if (!fields.title) throw invalid('title', 'Must not be empty');
  if (fields.kind === undefined && !fields.options) {
    throw invalid('', `${quoted(String(fields.title))} has no options. Add some, or name a kind that needs none`);
  }
  fields.kind ??= fields.correct ? 'quiz' : 'choice';
  if (!Object.hasOwn(KINDS, String(fields.kind))) return fields;

  const { shape } = KINDS[fields.kind as Kind].fields;
  for (const field of KIND_FIELDS) {
    if (field in fields && !(field in shape)) throw invalid(field, `Must be empty for a ${fields.kind} poll`);
    if (!(field in fields) && shape[field]?.safeParse(undefined).success === false) {
      throw invalid(field, `Must be filled in for a ${fields.kind} poll`);
    }
  }
  return fields;
}

/** The poll in a row, or a refusal that names the row and the column as the sheet does. */
export function readPollRow(header: Header, row: ReadRow): PollDefinition | Refusal {
  let options: SheetOption[] = [];
  const outcome = orRefusal(() => {
    checkCells(header, row);
    options = readOptions(header, row);
    return definePoll(parse(newPoll, readFields(header, row, options)));
  });
  if (!(outcome instanceof Refusal)) return outcome;
  const [, field, position, cause = outcome.message] =
    /^(\w+|column \w+)(?:\.(\d+))?: (.*)$/s.exec(outcome.message) ?? [];
  const option = field === 'options' ? options[Number(position)] : undefined;
  const column = option ? `Option ${option.number}` : (COLUMNS[field as Field]?.heading ?? field);
  return invalid(`Row ${row.number}${column ? `, ${column}` : ''}`, `${cause}.`);
}
