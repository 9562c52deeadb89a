import { parentPort, workerData } from 'node:worker_threads';
import { jsonShapeFault } from '../../../../model/input/json-shape.ts';
import type { Upload } from '../table.ts';
import { readCsv } from './csv.ts';
import type { ReadJob } from './reader.ts';
import { MAX_JSON_VALUES, Unreadable } from './rows.ts';

const ZIP = '504b0304';
const OLD_OFFICE = 'd0cf11e0';
const LIKE_JSON = /^\s*(\{\s*"|\[\s*\{)/;
/** The longest poll takes less, and holds fewer. */
const MAX_JSON_POLL = 1024 * 1024;
const MAX_POLL_VALUES = 2000;

function decode(bytes: Uint8Array): string {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    throw new Unreadable(
      'The file is not UTF-8 text. In your spreadsheet, choose Save As, then "CSV UTF-8" or .xlsx. ' +
        'In a text editor, save it with the encoding UTF-8.',
    );
  }
}

function readJson(json: string, maxPolls: number): string[] {
  // A thread that runs out of memory within a parse takes the whole process with it.
  const fault = jsonShapeFault(json, MAX_JSON_VALUES);
  if (fault) throw new Unreadable(fault);
  let content: unknown[] | { polls?: unknown };
  try {
    content = JSON.parse(json);
  } catch (error) {
    const position = /at position (\d+)/.exec(String(error))?.[1];
    const place = position ? ` near line ${json.slice(0, Number(position)).split('\n').length}` : '';
    throw new Unreadable(`The file is not valid JSON. Look for a missing or extra comma, quote or bracket${place}.`);
  }
  const polls = Array.isArray(content) ? content : content.polls;
  if (!Array.isArray(polls)) throw new Unreadable('A JSON file must hold {"polls": [...]}.');
  if (polls.length > maxPolls) throw new Unreadable(`The file has ${polls.length} polls: the limit is ${maxPolls}.`);
  return polls.map((poll, index) => {
    const text = JSON.stringify(poll);
    if (text.length > MAX_JSON_POLL || jsonShapeFault(text, MAX_POLL_VALUES))
      throw new Unreadable(`Poll ${index + 1}: Too long.`);
    return text;
  });
}

async function read({ bytes: given, heading, maxUnpackedBytes, maxPolls }: ReadJob): Promise<Upload> {
  const bytes = Buffer.from(given.buffer, given.byteOffset, given.byteLength);
  const signature = bytes.toString('hex', 0, 4);
  if (signature === OLD_OFFICE) {
    throw new Unreadable('This is an old .xls file, or has a password. Save it as .xlsx or CSV, with no password.');
  }
  if (signature === ZIP) return { sheets: (await import('./xlsx.ts')).readXlsx(bytes, maxUnpackedBytes) };
  const text = decode(bytes);
  return LIKE_JSON.test(text) ? { json: readJson(text, maxPolls) } : { sheets: [{ rows: readCsv(text, heading) }] };
}

try {
  parentPort?.postMessage(await read(workerData));
} catch (error) {
  if (!(error instanceof Unreadable)) throw error;
  parentPort?.postMessage({ refusal: error.message });
}
