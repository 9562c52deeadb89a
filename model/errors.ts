/** Every reason for which the server refuses something, on either transport. */
export const ERROR_CODES = [
  'invalid',
  'not_found',
  'forbidden',
  'conflict',
  'poll_closed',
  'superseded',
  'already_voted',
  'rate_limited',
  'unavailable',
] as const;

/** Why the server refused something. */
export type ErrorCode = (typeof ERROR_CODES)[number];

/**
 * Why a voter is `forbidden` to be in a room. Those that end in `required` name the credential that it takes.
 * `locked`: it takes no newcomers. `jwt_expired`: a fresh token will do.
 * With other codes: the thing has `changed` since the caller saw it, or the voter acted `elsewhere`, on another device.
 */
export type RefusalReason =
  | 'changed'
  | 'elsewhere'
  | 'locked'
  | 'voter_required'
  | 'invite_required'
  | 'invite_invalid'
  | 'invite_revoked'
  | 'invite_replaced'
  // With `conflict`, to a host: invites' labels are repeated.
  | 'repeated'
  | 'jwt_required'
  | 'jwt_invalid'
  | 'jwt_expired';

/** A refusal as it travels: an HTTP error body, a `connect_error`'s `data`, or part of an acknowledgement. */
export interface ErrorBody {
  code: ErrorCode;
  /** The cause, in English. */
  message: string;
  reason?: RefusalReason;
  /** The path of the input at fault, such as `options.1`. With `invalid`, the message starts with it and a colon. */
  field?: string;
  /** When an import needs one of its options: the values to choose from. `message` then speaks only of the file. */
  choices?: string[];
}

/** Whether the code means "send it again". Every other refusal is final. */
export function isTemporary(code: ErrorCode): boolean {
  return code === 'rate_limited' || code === 'unavailable';
}
