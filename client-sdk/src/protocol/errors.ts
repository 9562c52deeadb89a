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

/** A refusal as it travels: an HTTP error body, a `connect_error`'s `data`, or part of an acknowledgement. */
export interface ErrorBody {
  code: ErrorCode;
  /** The cause, in English. */
  message: string;
}

/** Whether the code means "send it again". Every other refusal is final. */
export function isTemporary(code: ErrorCode): boolean {
  return code === 'rate_limited' || code === 'unavailable';
}
