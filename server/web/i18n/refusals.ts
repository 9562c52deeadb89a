import type { TallyroomErrorCode } from 'tallyroom-client';
import type { MessageKey } from './translator.ts';

/** The server explains itself in English, so a voter is told by the error's code. */
export const REFUSALS: Record<TallyroomErrorCode, MessageKey> = {
  invalid: 'errorInvalid',
  not_found: 'errorNotFound',
  forbidden: 'errorForbidden',
  conflict: 'errorConflict',
  poll_closed: 'errorPollClosed',
  superseded: 'errorSuperseded',
  already_voted: 'errorAlreadyVoted',
  rate_limited: 'errorRateLimited',
  unavailable: 'errorUnavailable',
  closed: 'errorUnavailable',
};
