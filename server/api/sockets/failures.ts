import { Refusal } from '../../../model/refusal.ts';
import { Overload } from '../../runtime/batcher.ts';
import { type Log, sparingly } from '../../runtime/log.ts';

export type LogFailure = (fields: { err: unknown; event?: unknown }, message: string) => void;

/** Logs why joins and events fail, unless the fault is the caller's. A whole crowd fails at once, so not for each. */
export function failureLog(log: Log): LogFailure {
  const { warn } = sparingly(log);
  return (fields, message) => {
    if (fields.err instanceof Overload) {
      warn({ event: fields.event ?? 'join' }, 'overloaded: the database is not keeping up, so callers must try again');
    } else if (!(fields.err instanceof Refusal)) warn(fields, message);
  };
}
