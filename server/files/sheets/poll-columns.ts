import type { NewPoll } from '../../../model/index.ts';
import { KINDS } from '../../../model/kinds/index.ts';
import type { Cell, Table } from './table.ts';

type FieldOf<Union> = Union extends unknown ? keyof Union : never;

/** Any field of a new poll, of any kind. */
export type Field = FieldOf<NewPoll>;

export interface Column {
  heading: string;
  holds: 'text' | 'keyword' | 'number' | 'yes or no' | 'options' | 'right options';
}

/** The layout of a sheet of polls, in and out. The compiler asks for a column when a kind gains a setting. */
export const COLUMNS: Record<Field, Column> = {
  title: { heading: 'Title', holds: 'text' },
  kind: { heading: 'Kind', holds: 'keyword' },
  options: { heading: 'Options', holds: 'options' },
  correct: { heading: 'Correct', holds: 'right options' },
  maxChoices: { heading: 'Max choices', holds: 'number' },
  results: { heading: 'Results', holds: 'keyword' },
  allowChange: { heading: 'Allow change', holds: 'yes or no' },
  seconds: { heading: 'Seconds', holds: 'number' },
  points: { heading: 'Points', holds: 'number' },
  speedPoints: { heading: 'Speed points', holds: 'number' },
  min: { heading: 'Min', holds: 'number' },
  max: { heading: 'Max', holds: 'number' },
  minLabel: { heading: 'Min label', holds: 'text' },
  maxLabel: { heading: 'Max label', holds: 'text' },
  style: { heading: 'Style', holds: 'keyword' },
  maxWords: { heading: 'Max words', holds: 'number' },
  moderation: { heading: 'Moderation', holds: 'keyword' },
  audienceItems: { heading: 'Audience items', holds: 'yes or no' },
};

export const FIELDS = Object.keys(COLUMNS) as Field[];

const optionHeading = (position: number): string => `Option ${position + 1}`;

function cellOf(value: unknown): Cell {
  if (typeof value === 'boolean') return value ? 'yes' : 'no';
  // Right options are named by their columns, which no label can be mistaken for.
  if (Array.isArray(value)) return value.map(optionHeading).join('; ');
  return (value as Cell | undefined) ?? null;
}

/** Polls in the layout that an import reads. */
export function pollsTable(polls: NewPoll[]): Table<NewPoll> {
  const labelsOf = (poll: NewPoll): string[] => ('options' in poll ? poll.options : []);
  const positions = [...Array(Math.max(2, ...polls.map((poll) => labelsOf(poll).length))).keys()];
  return {
    name: 'Polls',
    headings: FIELDS.flatMap((field) => (field === 'options' ? positions.map(optionHeading) : COLUMNS[field].heading)),
    records: polls,
    cells: (poll) =>
      FIELDS.flatMap((field) =>
        field === 'options'
          ? positions.map((position) => labelsOf(poll)[position] ?? null)
          : cellOf((poll as Partial<Record<Field, unknown>>)[field]),
      ),
  };
}

/** A poll of every kind, for the template. */
export function examplePolls(): NewPoll[] {
  return Object.entries(KINDS).map(([kind, { sheet }]) => ({ kind, ...sheet.example }) as NewPoll);
}
