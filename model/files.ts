import type { NewPoll, Poll } from './polls.ts';

/** Limits on a file to import. */
export const IMPORT_LIMITS = {
  bytes: 16 * 1024 * 1024,
  /** Of an .xlsx file's sheets and text, once unpacked. */
  unpackedBytes: 64 * 1024 * 1024,
} as const;

/** The ways to write right answers in a sheet: the option's text, its number counted from 1 or from 0, or its letter. */
export const KEY_NOTATIONS = ['text', 'from-1', 'from-0', 'letters'] as const;

/** One of {@link KEY_NOTATIONS}. */
export type KeyNotation = (typeof KEY_NOTATIONS)[number];

/** How to read a file of polls. A refusal that one of these would settle names it as `field`, and has `choices`. */
export interface ImportOptions {
  /** The sheet of an .xlsx file to read, when several hold polls. */
  sheet?: string;
  /** How the Correct column is written. By default its cells decide, and numbers count from 1. */
  correctAs?: KeyNotation;
}

/** What an import would create. */
export interface ImportPreview {
  dryRun: true;
  /** With every default filled in. */
  polls: NewPoll[];
  /** What was left out on purpose, such as other sheets, and how numbers of right answers were read. In English. */
  notes: string[];
  /** The sheet of an .xlsx file that was read. */
  sheet?: string;
  /** The sheets of an .xlsx file that hold polls. */
  sheets?: string[];
  /** How the Correct column was read, if all of it was read in one way. */
  correctAs?: KeyNotation;
}

/** What an import created. */
export interface Imported {
  dryRun: false;
  /** Drafts, at the end of the running order. */
  polls: Poll[];
  notes: string[];
}

/** The formats of an export. */
export const EXPORT_FORMATS = ['csv', 'xlsx', 'json'] as const;

/** What an export can hold. `all` needs several tables, so it is not for CSV. */
export const EXPORT_CONTENTS = ['results', 'ballots', 'polls', 'scores', 'all'] as const;

/** One of {@link EXPORT_FORMATS}. */
export type ExportFormat = (typeof EXPORT_FORMATS)[number];

/** One of {@link EXPORT_CONTENTS}. */
export type ExportContent = (typeof EXPORT_CONTENTS)[number];

/** What to export. */
export interface ExportQuery {
  /** Default `results`. */
  content?: ExportContent;
  /** Default `csv`. */
  format?: ExportFormat;
}
