import { read, utils, write } from '@e965/xlsx';
import { parse } from 'csv-parse/sync';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';

/** An .xlsx file from rows of values, or of cell objects. `change` may edit the workbook first. */
export function workbook(sheets: Record<string, unknown[][]>, change = (_book) => {}): Uint8Array {
  const book = utils.book_new();
  for (const [name, rows] of Object.entries(sheets)) utils.book_append_sheet(book, utils.aoa_to_sheet(rows), name);
  change(book);
  return write(book, { type: 'buffer', bookType: 'xlsx', bookSST: true });
}

export function editPart(file: Uint8Array, path: string, edit: (xml: string) => string): Uint8Array {
  const parts = unzipSync(file);
  return zipSync({ ...parts, [path]: strToU8(edit(strFromU8(parts[path]))) }, { level: 1 });
}

/** Each sheet's rows, by heading. */
export function sheetsOf(bytes: ArrayBuffer | Uint8Array) {
  const { Sheets } = read(bytes);
  return Object.fromEntries(Object.entries(Sheets).map(([name, sheet]) => [name, utils.sheet_to_json(sheet)]));
}

export async function csvRows(file: Blob) {
  return parse(await file.text(), { columns: true });
}
