import { LIMITS } from 'tallyroom-client/protocol';
import { invalid } from '../input/parse.ts';
import { ordinal, quoted } from './header.ts';

/** An option, with the number that the sheet knows it by. */
export interface SheetOption {
  number: number;
  label: string;
}

/** Parts a cell at the first of these separators that it holds. */
function splitAt(text: string, separators: RegExp[]): string[] {
  const separator = separators.find((each) => each.test(text));
  // A list that is cut short here is still too long for any poll.
  const parts = separator ? text.split(separator, LIMITS.options + 1) : [text];
  return parts.map((part) => part.trim()).filter(Boolean);
}

/** Options written in one cell. Commas do not part them, since labels so often hold one. */
export function splitOptions(text: string): SheetOption[] {
  const labels = splitAt(text, [/[\r\n]\s*/, /\|[\s|]*/, /;[\s;]*/]);
  if (labels.length === 1) {
    throw invalid('options', `${quoted(text)} is only one option. Part options with | or ; or a line break`);
  }
  return labels.map((label, index) => ({ number: index + 1, label }));
}

/** The position of the option that this text names, or -1. */
function positionOf(text: string, options: SheetOption[]): number {
  const numbered = (mark: string | undefined): number =>
    mark === undefined ? -1 : options.findIndex(({ number }) => number === ordinal(mark));
  const byColumn = numbered(/^option\s*(\d+|[a-z])$/i.exec(text)?.[1]);
  if (byColumn >= 0) return byColumn;

  const matching = (form: (label: string) => string): SheetOption[] =>
    options.filter(({ label }) => form(label) === form(text));
  const [exact] = matching((label) => label.normalize());
  const [byLabel, rival] = exact ? [exact] : matching((label) => label.normalize('NFKC').toLowerCase());
  const byMark = numbered(/^(\d+|[a-z])$/i.exec(text)?.[1]);
  const other = rival ?? options[byMark];
  if (byLabel && other && other !== byLabel) {
    const choices = [byLabel, other].map(({ number, label }) => `"Option ${number}" for ${quoted(label)}`);
    throw invalid('correct', `${quoted(text)} is ambiguous. Write ${choices.join(', or ')}`);
  }
  return byLabel ? options.indexOf(byLabel) : byMark;
}

/** The positions of the right options. */
export function readCorrect(text: string, options: SheetOption[]): number[] {
  const whole = /^option \d+(; option \d+)+$/i.test(text) ? -1 : positionOf(text, options);
  if (whole >= 0) return [whole];
  const positions = splitAt(text, [/[\r\n]/, /\|/, /;/, /,/]).map((part) => {
    const position = positionOf(part, options);
    if (position < 0) throw invalid('correct', `${quoted(part)} is not one of this row's options`);
    return position;
  });
  return [...new Set(positions)];
}
