import { stringify } from 'csv-stringify/sync';
import type { ExportFormat } from '../../../../model/index.ts';
import type { Cell, Table } from '../table.ts';
import { guardFormula, inChunks } from '../table.ts';
import { writeXlsx } from './xlsx.ts';

const CSV_BATCH = 200;

export interface Format {
  type: string;
  severalTables: boolean;
  write(tables: Table[]): AsyncGenerator<Uint8Array>;
  /** Ends a file that broke off, where it would otherwise look whole. */
  brokenOff?: string;
}

function csvLines(rows: Cell[][]): string {
  // All text is quoted, so that a spreadsheet that splits cells at semicolons finds no formula after one.
  return stringify(rows, { record_delimiter: 'windows', quoted_string: true, cast: { string: guardFormula } });
}

async function* csv(tables: Table[]): AsyncGenerator<string> {
  // Without the byte-order mark, Excel does not read UTF-8.
  yield '\ufeff';
  for (const { headings, records, cells } of tables) {
    const rows: Cell[][] = [headings];
    for await (const record of records) {
      const row = cells(record);
      if (rows.push(headings.map((_, column) => row[column] ?? null)) === CSV_BATCH) yield csvLines(rows.splice(0));
    }
    yield csvLines(rows);
  }
}

async function* json(tables: Table[]): AsyncGenerator<string> {
  for (const [index, { name, records }] of tables.entries()) {
    yield `${index === 0 ? '{' : ','}${JSON.stringify(name.toLowerCase())}:[`;
    let separator = '';
    for await (const record of records) {
      yield `${separator}\n${JSON.stringify(record)}`;
      separator = ',';
    }
    yield '\n]';
  }
  yield '}\n';
}

export const FORMATS: Record<ExportFormat, Format> = {
  csv: {
    type: 'text/csv; charset=utf-8',
    severalTables: false,
    write: (tables) => inChunks(csv(tables)),
    brokenOff: 'ERROR: this file is incomplete. Export it again.\r\n',
  },
  json: { type: 'application/json; charset=utf-8', severalTables: true, write: (tables) => inChunks(json(tables)) },
  xlsx: {
    type: 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet',
    severalTables: true,
    write: writeXlsx,
  },
};
