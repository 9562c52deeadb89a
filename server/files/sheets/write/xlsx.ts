import { Zip, ZipDeflate } from 'fflate';
import type { Cell, Table } from '../table.ts';
import { inChunks } from './chunks.ts';
import { rowXml, SHEET_END, STYLE, sheetPath, sheetStart, workbookParts } from './xlsx-parts.ts';

const SHEET_ROWS = 1_048_576;
// A plain zip file counts bytes in 32 bits, and a character takes up to three.
const SHEET_CHARACTERS = 2 ** 30;
const FILE_BYTES = 2 ** 32 - 2 ** 24;

type Part = [path: string, content: AsyncIterable<Uint8Array> | Uint8Array[]];

async function* rowsOf({ records, cells }: Table): AsyncGenerator<Cell[], void> {
  for await (const record of records) yield cells(record);
}

/** Each part must be read to its end before the next is asked for. */
async function* partsOf(tables: Table[], sheetRows: number): AsyncGenerator<Part> {
  const names: string[] = [];
  for (const table of tables) {
    const rows = rowsOf(table);
    try {
      let next = await rows.next();
      async function* sheet(): AsyncGenerator<string> {
        yield sheetStart(table.headings);
        for (let number = 2, length = 0; !next.done && number <= sheetRows && length < SHEET_CHARACTERS; number++) {
          const xml = rowXml(number, next.value, STYLE.text);
          length += xml.length;
          yield xml;
          next = await rows.next();
        }
        yield SHEET_END;
      }
      for (let page = 1; page === 1 || !next.done; page++) {
        yield [sheetPath(names.length), inChunks(sheet())];
        names.push(page === 1 ? table.name : `${table.name} ${page}`);
      }
    } finally {
      await rows.return();
    }
  }
  // Last, because only now is the number of sheets known.
  for (const [path, xml] of workbookParts(names)) yield [path, [Buffer.from(xml)]];
}

/** Writes a workbook no faster than it is read. A table that outgrows a sheet goes on in another. */
export async function* writeXlsx(tables: Table[], sheetRows = SHEET_ROWS): AsyncGenerator<Uint8Array> {
  const packed: Uint8Array[] = [];
  let size = 0;
  const zip = new Zip((error, bytes) => {
    if (error) throw error;
    size += bytes.length;
    if (size > FILE_BYTES) throw new Error('The workbook is too large for .xlsx');
    packed.push(bytes);
  });
  for await (const [path, content] of partsOf(tables, sheetRows)) {
    const file = new ZipDeflate(path, { level: 1 });
    zip.add(file);
    for await (const chunk of content) {
      file.push(chunk);
      yield* packed.splice(0);
    }
    file.push(new Uint8Array(), true);
  }
  zip.end();
  yield* packed;
}
