import type { RefusalReason, TallyroomErrorCode } from 'tallyroom-client';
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

/** The message of `invalid` starts with the field at fault. A stale `edition` is the host's doing, not the voter's. */
export function voteRefusal({ code, message }: { code: TallyroomErrorCode; message: string }): MessageKey {
  return code === 'invalid' && message.startsWith('edition:') ? 'errorEdited' : REFUSALS[code];
}

/** Why a voter is not let into a room. */
export const SHUT_OUT: Record<RefusalReason, MessageKey> = {
  changed: 'errorEdited',
  elsewhere: 'errorAlreadyVoted',
  locked: 'doorLocked',
  // The page drops what it took for an invite, and tries again.
  voter_required: 'connecting',
  invite_required: 'inviteNeeded',
  invite_invalid: 'inviteInvalid',
  invite_revoked: 'inviteRevoked',
  invite_replaced: 'inviteReplaced',
  repeated: 'errorConflict',
  jwt_required: 'appOnly',
  jwt_invalid: 'appOnly',
  jwt_expired: 'appOnly',
};
