import { z } from 'zod';
import type { PollDefinition } from '../../../model/documents.ts';
import { definePoll } from '../../../model/editing/definition.ts';
import type { KeyNotation, Kind } from '../../../model/index.ts';
import { invalid } from '../../../model/input/parse.ts';
import { KINDS, kindOf } from '../../../model/kinds/index.ts';
import { shapeOf } from '../../../model/kinds/kind.ts';
import { optionLabels } from '../../../model/kinds/options.ts';
import { orRefusal, Refusal } from '../../../model/refusal.ts';
import { COLUMNS, type Field } from '../sheets/poll-columns.ts';
import { columnLetters, type ReadRow } from '../sheets/table.ts';
import { quoted, readSetting } from './cells.ts';
import type { Header } from './header.ts';
import { isCheckbox, mayBeQuiz, plain } from './names.ts';
import { listedColumns, readOptions, type SheetOption } from './options.ts';
import { type KeyColumn, readCorrect, readKeyColumn } from './right-answers.ts';

const KIND_FIELDS = new Set(Object.values(KINDS).flatMap(({ settings }) => ['options', ...Object.keys(settings)]));

/** What reading one row has to know of the whole sheet. */
export interface SheetLayout {
  header: Header;
  keys: KeyColumn;
  /** What the Kind column says in the rows that have a right answer. */
  keyedKinds: Set<string>;
}

function textOf({ fields }: Header, { cells }: ReadRow, field: Field): string {
  return cells[fields.get(field) ?? -1]?.text ?? '';
}

export function readLayout(header: Header, rows: ReadRow[], correctAs: KeyNotation | undefined): SheetLayout {
  const keyed = rows.filter((row) => textOf(header, row, 'correct'));
  const keyedKinds = new Set(keyed.map((row) => plain(textOf(header, row, 'kind'))));
  return { header, keys: readKeyColumn(header, rows, correctAs), keyedKinds };
}

function checkCells(header: Header, { cells }: ReadRow): void {
  const { start, end } = listedColumns(header);
  for (const [column, cell] of cells.entries()) {
    if (!cell || header.ignored.includes(column)) continue;
    const place = `column ${columnLetters(column)}`;
    if (cell.fault) throw invalid(place, cell.fault);
    if (header.row.cells[column] || (column >= start && column < end)) continue;
    throw invalid(place, `${quoted(cell.text)} has no heading. Add one, or in CSV put quotes around text with a comma`);
  }
}

/** For a row whose Kind is empty, or may mean either. */
function choiceOrQuiz(written: string, hasKey: boolean, keyedKinds: Set<string>): Kind {
  if (hasKey) return 'quiz';
  if (written ? !keyedKinds.has(plain(written)) : keyedKinds.size === 0) return 'choice';
  throw invalid(
    'correct',
    'Is empty, but other rows have a right answer. Fill it in or, for a poll without one, write "choice" under Kind',
  );
}

function readFields(layout: SheetLayout, row: ReadRow, options: SheetOption[]): Record<string, unknown> {
  const { header, keys, keyedKinds } = layout;
  const fields: Record<string, unknown> = options.length > 0 ? { options: options.map(({ label }) => label) } : {};
  for (const [field, column] of header.fields) {
    const cell = row.cells[column];
    if (!cell || field === 'options') continue;
    fields[field] = field === 'correct' ? readCorrect(cell.text, keys, options) : readSetting(field, cell);
  }
  if (!fields.title) throw invalid('title', 'Must not be empty');
  const kind = textOf(header, row, 'kind');
  if (!kind && !fields.options) {
    throw invalid('', `${quoted(String(fields.title))} has no options. Add some, or name a kind that needs none`);
  }
  if (!kind || mayBeQuiz(kind)) fields.kind = choiceOrQuiz(kind, 'correct' in fields, keyedKinds);
  if (isCheckbox(kind)) fields.maxChoices ??= options.length;

  const { settings, maxOptions } = kindOf({ kind: fields.kind as Kind });
  const shape: z.ZodRawShape = {
    ...(maxOptions > 0 && { options: optionLabels(maxOptions) }),
    ...shapeOf(settings, 'schema'),
  };
  for (const field of KIND_FIELDS) {
    if (field in fields && !(field in shape)) throw invalid(field, `Must be empty for a ${fields.kind} poll`);
    if (!(field in fields) && shape[field] && !z.safeParse(shape[field], undefined).success) {
      throw invalid(field, `Must be filled in for a ${fields.kind} poll`);
    }
  }
  return fields;
}

/** The same refusal, with its place and field named as a sheet names them: "Row 2, Option 1: Too long." */
export function placed(refusal: Refusal, place: string, options: SheetOption[] = []): Refusal {
  const { field = '', message } = refusal;
  const [name = '', position] = field.split('.');
  const column =
    name === 'options' && position
      ? `Option ${options[Number(position)]?.number ?? Number(position) + 1}`
      : (COLUMNS[(name === 'correctAs' ? 'correct' : name) as Field]?.heading ?? name);
  const cause = field ? message.slice(`${field}: `.length) : message;
  return Object.assign(invalid('', `${place}${column && `, ${column}`}: ${cause}.`), { field });
}

export function readPollRow(layout: SheetLayout, row: ReadRow): PollDefinition | Refusal {
  let options: SheetOption[] = [];
  const outcome = orRefusal(() => {
    checkCells(layout.header, row);
    options = readOptions(layout.header, row);
    return definePoll(readFields(layout, row, options));
  });
  return outcome instanceof Refusal ? placed(outcome, `Row ${row.number}`, options) : outcome;
}
