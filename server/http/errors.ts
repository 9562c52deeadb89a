import { errorCodes, type FastifyError, type FastifyReply, type FastifyRequest } from 'fastify';
import { MongoError } from 'mongodb';
import type { ErrorCode } from 'tallyroom-client/protocol';
import { withSafeErrors } from '../monitoring/safe-errors.ts';
import { errorBody, Refusal } from '../refusal.ts';

const STATUS: Record<ErrorCode, number> = {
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

/** Gives every failure the shape `{code, message}`. */
export function sendError(error: FastifyError | Error, request: FastifyRequest, reply: FastifyReply): FastifyReply {
  if (error instanceof Refusal) {
    const keyless = error.code === 'forbidden' && !request.headers.authorization;
    if (keyless) reply.header('www-authenticate', 'Bearer');
    return reply.code(keyless ? 401 : STATUS[error.code]).send(errorBody(error));
  }
  if (error instanceof errorCodes.FST_ERR_CTP_BODY_TOO_LARGE) {
    const message = `What was sent is larger than ${request.routeOptions.bodyLimit / 2 ** 20} MB.`;
    return reply.code(413).send({ code: 'invalid', message });
  }
  // Fastify's own refusals: a body that is not JSON, or has an unknown type.
  const status = 'statusCode' in error ? error.statusCode : undefined;
  if (status !== undefined && status < 500) {
    return reply.code(status).send({ code: status === 404 ? 'not_found' : 'invalid', message: error.message });
  }
  withSafeErrors(request.log).error({ err: error, route: request.routeOptions.url }, 'a request failed');
  return reply.code(error instanceof MongoError ? 503 : 500).send(errorBody(error));
}
