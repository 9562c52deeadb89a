// Our own .xlsx writer. SheetJS, which reads imports, builds a whole workbook in memory and in one step, and an export
// may hold a million ballots. This one keeps a chunk at a time, waits for a slow download, and lets votes through.

import { Zip, ZipDeflate } from 'fflate';
import type { Table } from '../table.ts';
import { type Cell, columnLetters, inChunks } from '../table.ts';

const PROLOGUE = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n';
const SCHEMAS = 'http://schemas.openxmlformats.org';
const MAIN = `xmlns="${SCHEMAS}/spreadsheetml/2006/main"`;
const RELATION = `${SCHEMAS}/officeDocument/2006/relationships`;
const MEDIA = 'application/vnd.openxmlformats-officedocument.spreadsheetml';

/** Positions in `cellXfs` below. The format of all is "text", so that a cell stays text even when it is edited. */
const STYLE = { text: 1, heading: 2, lines: 3 };

const STYLES = `<styleSheet ${MAIN}>
<fonts count="2"><font><sz val="11"/><name val="Calibri"/></font><font><b/><sz val="11"/><name val="Calibri"/></font></fonts>
<fills count="2"><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills>
<borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>
<cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>
<cellXfs count="4"><xf numFmtId="0" fontId="0" fillId="0" borderId="0" xfId="0"/>
<xf numFmtId="49" fontId="0" fillId="0" borderId="0" xfId="0" applyNumberFormat="1"/>
<xf numFmtId="49" fontId="1" fillId="0" borderId="0" xfId="0" applyNumberFormat="1" applyFont="1"/>
<xf numFmtId="49" fontId="0" fillId="0" borderId="0" xfId="0" applyNumberFormat="1" applyAlignment="1">
<alignment wrapText="1"/></xf></cellXfs>
<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>`;

const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;' };

/** The format writes what XML cannot hold as `_xHHHH_`, so text that looks like that is escaped too. */
function escapeText(text: string): string {
  return text.replace(
    /[&<>\ufffe\uffff]|[^\P{Cc}\t\n]|_(?=[xX][\da-fA-F]{4})/gu,
    (found) => ENTITIES[found] ?? `_x${found.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}_`,
  );
}

function rowXml(number: number, cells: Cell[], style: number): string {
  const written = cells.map((cell, column) => {
    if (cell === null || cell === '') return '';
    const place = `r="${columnLetters(column)}${number}"`;
    if (typeof cell === 'number') return `<c ${place}><v>${cell}</v></c>`;
    // Excel shows line breaks only in a cell that wraps.
    const shown = style === STYLE.text && cell.includes('\n') ? STYLE.lines : style;
    return `<c ${place} s="${shown}" t="inlineStr"><is><t xml:space="preserve">${escapeText(cell)}</t></is></c>`;
  });
  return `<row r="${number}">${written.join('')}</row>`;
}

/** Up to and including the header, which stays in view. */
function sheetStart(headings: string[]): string {
  const frozen = '<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/>';
  const columns = headings.map((heading, index) => {
    const width = heading === 'Title' ? 45 : Math.min(40, Math.max(14, heading.length + 2));
    return `<col min="${index + 1}" max="${index + 1}" width="${width}" customWidth="1"/>`;
  });
  return (
    `${PROLOGUE}<worksheet ${MAIN}><sheetViews><sheetView workbookViewId="0">${frozen}</sheetView></sheetViews>` +
    `<cols>${columns.join('')}</cols><sheetData>${rowXml(1, headings, STYLE.heading)}`
  );
}

const SHEET_END = '</sheetData></worksheet>';

const sheetPath = (index: number): string => `xl/worksheets/sheet${index + 1}.xml`;

function relations(targets: Array<[type: string, path: string]>): string {
  const listed = targets.map(
    ([type, path], index) => `<Relationship Id="rId${index + 1}" Type="${RELATION}/${type}" Target="${path}"/>`,
  );
  return `<Relationships xmlns="${SCHEMAS}/package/2006/relationships">${listed.join('')}</Relationships>`;
}

/** All the parts besides the sheets, by path. The names are never users' text. */
function workbookParts(names: string[]): Array<[path: string, xml: string]> {
  const paths = names.map((_, index) => sheetPath(index));
  const sheets = names.map((name, index) => `<sheet name="${name}" sheetId="${index + 1}" r:id="rId${index + 1}"/>`);
  const typed = (path: string, type: string): string =>
    `<Override PartName="/${path}" ContentType="${MEDIA}.${type}+xml"/>`;
  const parts = {
    '[Content_Types].xml': `<Types xmlns="${SCHEMAS}/package/2006/content-types">
<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>
<Default Extension="xml" ContentType="application/xml"/>
${typed('xl/workbook.xml', 'sheet.main')}${typed('xl/styles.xml', 'styles')}
${paths.map((path) => typed(path, 'worksheet')).join('')}</Types>`,
    '_rels/.rels': relations([['officeDocument', 'xl/workbook.xml']]),
    'xl/workbook.xml': `<workbook ${MAIN} xmlns:r="${RELATION}"><bookViews><workbookView/></bookViews>
<sheets>${sheets.join('')}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': relations([
      ...paths.map((path): [string, string] => ['worksheet', path.slice('xl/'.length)]),
      ['styles', 'styles.xml'],
    ]),
    'xl/styles.xml': STYLES,
  };
  return Object.entries(parts).map(([path, xml]) => [path, PROLOGUE + xml]);
}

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
