import { errorCodes, type FastifyError, type FastifyReply, type FastifyRequest } from 'fastify';
import type { ErrorBody, ErrorCode } from '../../../model/index.ts';
import { errorBody, Refusal } from '../../../model/refusal.ts';
import { withSafeErrors } from '../../runtime/safe-errors.ts';
import { isDatabaseError } from '../../storage/store.ts';
import { VOTER_SCHEMES } from './voter-credential.ts';

export const STATUS: Record<ErrorCode, number> = {
  invalid: 400,
  forbidden: 403,
  not_found: 404,
  conflict: 409,
  poll_closed: 409,
  superseded: 409,
  already_voted: 409,
  rate_limited: 429,
  unavailable: 503,
};

/** Our words for what Fastify refuses before a route sees it. */
const FASTIFY_REFUSALS: Record<string, string> = {
  FST_ERR_CTP_INVALID_JSON_BODY: 'What was sent is not valid JSON.',
  FST_ERR_CTP_INVALID_MEDIA_TYPE: 'Send JSON, with "Content-Type: application/json".',
  FST_ERR_CTP_INVALID_CONTENT_LENGTH: 'What was sent is not as long as its Content-Length says.',
  FST_ERR_BAD_URL: 'This address is not valid.',
  FST_ERR_MAX_PARAM_LENGTH: 'A part of this address is too long.',
};

/** Gives every failure the shape `{code, message}`. For a voter it is also an acknowledgement, as on a socket. */
export function sendError(error: FastifyError | Error, request: FastifyRequest, reply: FastifyReply): FastifyReply {
  const forVoters = request.routeOptions.config?.tallyroom?.forVoters;
  const send = (status: number, body: ErrorBody): FastifyReply =>
    reply.code(status).send(forVoters ? { ...body, ok: false } : body);
  if (error instanceof Refusal) {
    const keyless = error.code === 'forbidden' && !request.headers.authorization;
    if (keyless) reply.header('www-authenticate', forVoters ? VOTER_SCHEMES.join(', ') : 'Bearer');
    return send(keyless ? 401 : STATUS[error.code], errorBody(error));
  }
  if (error instanceof errorCodes.FST_ERR_CTP_BODY_TOO_LARGE) {
    const kib = request.routeOptions.bodyLimit / 1024;
    const message = `What was sent is larger than ${kib < 1024 ? `${kib} KiB` : `${kib / 1024} MB`}.`;
    return send(413, { code: 'invalid', message });
  }
  const status = 'statusCode' in error ? error.statusCode : undefined;
  // From a host app's rate limit. `invalid` would tell a client not to try again.
  if (status === 429) return sendError(new Refusal('rate_limited', 'Too many requests. Try again.'), request, reply);
  if (status !== undefined && status < 500) {
    const message = FASTIFY_REFUSALS[(error as FastifyError).code] ?? 'This request cannot be read.';
    return send(status, { code: status === 404 ? 'not_found' : 'invalid', message });
  }
  withSafeErrors(request.log).error({ err: error, route: request.routeOptions.url }, 'a request failed');
  return send(isDatabaseError(error) ? 503 : 500, errorBody(error));
}
