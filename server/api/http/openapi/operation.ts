import { STATUS_CODES } from 'node:http';
import { z } from 'zod';
import { IDEMPOTENCY_KEY } from '../../../../model/index.ts';
import * as schemas from '../../../../model/schemas.ts';
import { idempotencyKey } from '../idempotency.ts';
import type { Route } from '../route.ts';
import type { Components } from './components.ts';

export type Described = Omit<Route, 'handle'>;

/** In the order of the page. A path belongs to the last that it matches. */
export const TAGS = Object.entries({
  Rooms: /^\/api\/rooms/,
  Polls: /\/(polls|order)/,
  Items: /\/items/,
  Players: /\/(players|leaderboard)/,
  'Import and export': /\/(import|export)/,
  'One vote per person': /\/(invites|turnout|jwt)/,
  Webhooks: /\/webhooks/,
  Monitoring: /^(?!\/api\/)/,
});

/** `GET /api/rooms/:code/polls` is `getRoomPolls`. */
function operationId({ method, path }: Described): string {
  const words = path.replace(/^\/api|s\/:\w+/g, '');
  return method.toLowerCase() + words.replace(/\/(.)/g, (_slash, first: string) => first.toUpperCase());
}

function parameters({ method, path, query = z.object({}) }: Described): object[] {
  const { properties = {}, required = [] } = z.toJSONSchema(query, { io: 'input' });
  const { $schema, description, ...key } = z.toJSONSchema(idempotencyKey);
  return [
    ...[...path.matchAll(/:(\w+)/g)].map(([, name]) => ({
      name,
      in: 'path',
      required: true,
      description: name === 'code' ? "The room's join code" : `The ${name}'s id`,
      schema: { type: 'string' },
    })),
    ...Object.entries(properties).map(([name, schema]) => ({
      name,
      in: 'query',
      required: required.includes(name),
      schema,
    })),
    ...(method === 'POST' ? [{ name: IDEMPOTENCY_KEY, in: 'header', required: false, description, schema: key }] : []),
  ];
}

export function describeOperation(route: Described, components: Components): object {
  const { body, uploadBytes, reply, replyTypes, status = 200 } = route;
  const id = operationId(route);
  const json = (schema: z.ZodType, name: string): object => ({
    'application/json': { schema: components.refer(schema, name) },
  });
  const content = replyTypes
    ? Object.fromEntries(replyTypes.map((type) => [type, {}]))
    : reply && json(reply, `${id}Reply`);
  const successes = (route.maybeUnchanged ? [status, 200] : [status]).map((code) => [
    code,
    { description: STATUS_CODES[code], content },
  ]);
  const upload = uploadBytes && { required: true, content: { 'application/octet-stream': {} } };
  return {
    operationId: id,
    summary: route.summary,
    tags: [TAGS.findLast(([, pattern]) => pattern.test(route.path))?.[0]],
    security: route.keys.map((kind) => ({ [`${kind}Key`]: [] })),
    parameters: parameters(route),
    requestBody: body ? { required: !body.safeParse({}).success, content: json(body, `${id}Request`) } : upload,
    responses: {
      ...Object.fromEntries(successes),
      default: { description: 'A refusal, or an unknown outcome', content: json(schemas.error, 'error') },
    },
  };
}
