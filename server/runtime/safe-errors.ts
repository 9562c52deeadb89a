import type { FastifyBaseLogger } from 'fastify';
import { tellsOfFullDisk } from '../../model/full-disk.ts';

const MAX_CAUSES = 3;

/** What is logged of an error. A type, not an interface, so that it fits pino's index signature. */
type LoggedError = { type: string; message: string; stack: string; code?: unknown; cause?: LoggedError };

/** Any part of a URL but its scheme may be a secret. */
export function withoutUrls(text: string): string {
  return text.replace(/\b([a-z][a-z\d+]{0,15}):\/\/.*/gis, '$1://…');
}

function safeMessage(error: Error & { codeName?: string }): string {
  if (tellsOfFullDisk(error)) return "The database's disk is full. Free some space there, or give it a larger disk.";
  // The database quotes documents in its messages, in no fixed form. Its driver keeps the reply in `errorResponse`.
  if ('errorResponse' in error) return error.codeName ?? 'The database refused an operation';
  return withoutUrls(error.message).replace(/["'`{[].*/s, '…');
}

/** Picks the fields that are known to be safe: errors carry documents, URLs and raw requests in the others. */
export function describeError(error: unknown, depth = 0): LoggedError {
  if (!(error instanceof Error)) return { type: typeof error, message: '', stack: '' };
  const frames = (error.stack ?? '').replace(error.message, '').match(/^ +at .*/gm) ?? [];
  return {
    type: error.name,
    message: safeMessage(error),
    stack: frames.map((frame) => frame.trim()).join('\n'),
    code: 'code' in error ? error.code : undefined,
    cause: error.cause && depth < MAX_CAUSES ? describeError(error.cause, depth + 1) : undefined,
  };
}

/** A logger that is safe to give an `err`, however its parent was set up. */
export function withSafeErrors(log: FastifyBaseLogger): FastifyBaseLogger {
  return log.child({}, { serializers: { err: describeError } });
}
