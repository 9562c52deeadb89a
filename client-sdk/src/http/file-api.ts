import {
  type ExportQuery,
  IMPORT_LIMITS,
  type Imported,
  type ImportOptions,
  type ImportPreview,
} from '../../../model/index.ts';
import { invalid } from '../error.ts';
import { idOf, type PollRef } from '../poll-ref.ts';
import type { RoomCall } from './poll-api.ts';

/** A CSV, .xlsx or JSON file: a `File` from an input, bytes, or text. */
export type Upload = Blob | ArrayBuffer | Uint8Array | string;

/** What to export. */
export interface ExportOptions extends ExportQuery {
  /** Default: the whole room. */
  poll?: PollRef;
  /** Gives up the download, to which `httpTimeout` does not apply. */
  signal?: AbortSignal;
}

/** How a host gets polls in, and results out. */
export interface FileApi {
  /** Checks a file and resolves with the polls in it. It changes nothing. */
  previewImport: (file: Upload, options?: ImportOptions) => Promise<ImportPreview>;
  /** Adds a file's polls as drafts: all of them, or none. A refusal's message has one line for each row at fault. */
  importPolls: (file: Upload, options?: ImportOptions) => Promise<Imported>;
  /** A file to fill in, with a poll of every kind. */
  getImportTemplate: (format?: 'csv' | 'xlsx') => Promise<File>;
  /** Resolves with the whole file, named after the room. A download that breaks off rejects. */
  exportFile: (options?: ExportOptions) => Promise<File>;
}

/** The calls under `/import` and `/export`. */
export function createFileApi(call: RoomCall): FileApi {
  async function upload<Value>(file: Upload, query: object, idempotencyKey?: null): Promise<Value> {
    const body = new Blob([file as BlobPart]);
    if (body.size > IMPORT_LIMITS.bytes) throw invalid(`The file is larger than ${IMPORT_LIMITS.bytes / 2 ** 20} MB.`);
    return call('POST', ['import'], { query, body, idempotencyKey });
  }
  return {
    previewImport: (file, options) => upload(file, { ...options, dryRun: true }, null),
    importPolls: (file, options) => upload(file, { ...options }),
    getImportTemplate: (format) => call('GET', ['import', 'template'], { query: { format }, download: {} }),
    exportFile: ({ poll, signal, ...query } = {}) =>
      call('GET', poll === undefined ? ['export'] : ['polls', idOf(poll), 'export'], { query, download: { signal } }),
  };
}
