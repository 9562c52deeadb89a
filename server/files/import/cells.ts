import { invalid } from '../../../model/input/parse.ts';
import { COLUMNS, type Field } from '../sheets/poll-columns.ts';
import type { ReadCell } from '../sheets/table.ts';
import { KEYWORDS, keywordNamed } from './names.ts';

export function quoted(text: string): string {
  return JSON.stringify(text.length > 60 ? `${text.slice(0, 60).toWellFormed()}…` : text);
}

const YES = new Set(['yes', 'y', 'true', '1', 'on', 'x', '✓', 'ja', 'oui', 'sí', 'sim', 'wahr', 'vrai', 'verdadero']);
const NO = new Set(['no', 'n', 'false', '0', 'off', 'nein', 'non', 'não', 'falsch', 'faux', 'falso']);

/** The whole number in `1 000`, `２`, `2.0` or `2E+01`. */
export function wholeNumberIn(text: string): number | undefined {
  const written = text.normalize('NFKC').replace('−', '-');
  if (/^[+-]?\d(\.\d+)?e\+?\d+$/i.test(written) && Number.isInteger(Number(written))) return Number(written);
  const digits = /^([+-]?(?:\d+|\d{1,3}(?:[ '’]\d{3})+))(?:[.,]0+)?$/.exec(written)?.[1];
  return digits === undefined ? undefined : Number(digits.replace(/[ '’]/g, ''));
}

function wholeNumber(field: Field, { text, number }: ReadCell): number {
  if (number === undefined && /^[+−-]?[1-9]\d{0,2}[.,]\d{3}$/.test(text.normalize('NFKC'))) {
    throw invalid(
      field,
      `${quoted(text)} is ambiguous: the mark may separate thousands or decimals. Write only digits`,
    );
  }
  const value = number ?? wholeNumberIn(text);
  if (value !== undefined && Number.isInteger(value)) return value;
  throw invalid(field, `${quoted(String(number ?? text))} is not a whole number`);
}

function yesOrNo(field: Field, { text }: ReadCell): boolean {
  const word = text.normalize().toLowerCase();
  if (!YES.has(word) && !NO.has(word)) throw invalid(field, `${quoted(text)} must be yes or no`);
  return YES.has(word);
}

function keyword(field: Field, { text }: ReadCell): string {
  const value = keywordNamed(field, text);
  if (value !== undefined) return value;
  const choices = Object.values(KEYWORDS[field] ?? {}).map(quoted);
  throw invalid(field, `${quoted(text)} is not known. Write one of ${choices.join(', ')}`);
}

/** The value of a setting's cell. Whether the poll can take it is for the poll's own rules. */
export function readSetting(field: Field, cell: ReadCell): string | number | boolean {
  const { holds } = COLUMNS[field];
  if (holds === 'number') return wholeNumber(field, cell);
  if (holds === 'yes or no') return yesOrNo(field, cell);
  return holds === 'keyword' ? keyword(field, cell) : cell.text;
}
