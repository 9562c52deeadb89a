import { Validator } from '@seriousme/openapi-schema-validator';
import Ajv from 'ajv/dist/2020.js';
import { beforeAll, describe, expect, it } from 'vitest';
import { mailOptions } from '../mail/smtp.ts';
import { call, createRoom } from '../support/api.ts';
import { useApp } from '../support/app.ts';
import { ROUTES } from '../support/routes.ts';
import { ADMIN_KEY } from '../support/server-process.ts';
import { useDatabase } from '../support/use-database.ts';
import { tour } from './tour.ts';

const server = useApp(await mailOptions(), useDatabase());
const ajv = new Ajv({ strict: false, validateFormats: false });
let api: Record<string, object>;
let operations: Record<string, unknown>[];

beforeAll(async () => {
  api = (await call(`${server.url}/api/openapi.json`, 'GET')).body;
  ajv.addSchema(api, 'api');
  operations = Object.entries(api.paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, operation]) => ({ ...operation, path, method: method.toUpperCase() })),
  );
});

const shapeOf = (path: string) => new RegExp(`^${path.replace(/\{\w+\}|:\w+/g, '[^/]+')}$`);
const find = (list, method: string, path: string) =>
  list.find((each) => each.method === method && shapeOf(each.path).test(path));

function faults({ content }, value: unknown) {
  const validate = ajv.getSchema(`api${content['application/json'].schema.$ref}`);
  return validate(value) ? [] : validate.errors;
}

describe('the OpenAPI document', () => {
  it('is valid, with a name of its own for each operation', async () => {
    const validator = new Validator();
    expect(await validator.validate(structuredClone(api))).toEqual({ valid: true });
    expect(() => validator.resolveRefs()).not.toThrow();
    expect(new Set(operations.map(({ operationId }) => operationId)).size).toBe(operations.length);
    expect(api.servers).toEqual([{ url: server.url }]);
  });

  it('gives a number only bounds that mean something', () => {
    expect(JSON.stringify(api).includes(String(Number.MAX_SAFE_INTEGER))).toBe(false);
  });

  it('names its operations and components, and says which keys and bodies are needed', () => {
    const ref = (name: string) => ({ 'application/json': { schema: { $ref: `#/components/schemas/${name}` } } });
    expect(find(operations, 'POST', '/api/rooms')).toMatchObject({
      operationId: 'postRooms',
      security: [{ adminKey: [] }, { organiserKey: [] }],
      requestBody: { required: true, content: ref('NewRoom') },
      responses: { 201: { content: ref('RoomAccess') } },
    });
    expect(find(operations, 'POST', '/api/rooms/X/duplicate').requestBody.required).toBe(false);
    expect(find(operations, 'DELETE', '/api/rooms/X').security).toEqual([{ adminKey: [] }, { hostKey: [] }]);
    expect(api.components.schemas.Room.properties.code.description).toBe('The join code');
  });

  it.each([
    { kind: 'choice', title: 'No options' },
    { kind: 'choice', title: 'Too many', options: Array.from({ length: 101 }, (_, n) => `${n}`) },
    { kind: 'scale', title: 'Misspelt', maximum: 5 },
  ])('refuses what the server refuses: $title', (poll) => {
    expect(faults(find(operations, 'POST', '/api/rooms/X/polls').requestBody, poll)).not.toEqual([]);
  });

  it("names every field of a voter's refusal", async () => {
    const room = await createRoom(server.url);
    const poll = await room.open({ kind: 'scale' });
    const path = `/api/rooms/${room.code}/votes`;
    const headers = { authorization: 'Voter the-secret-of-a-bot', 'content-type': 'application/json' };
    const vote = async (answer, seq) => {
      const body = JSON.stringify({ poll: poll.id, answer, seq });
      return (await fetch(server.url + path, { method: 'POST', headers, body })).json();
    };
    await vote(2, 2);
    const refusal = await vote(1, 1);

    const described = find(operations, 'POST', path).responses.default;
    expect(refusal).toMatchObject({ code: 'superseded', ballot: { answer: 2 } });
    expect(faults(described, refusal)).toEqual([]);
    expect(faults(described, { ...refusal, ok: undefined })).not.toEqual([]);
    expect(faults(described, { ...refusal, ballot: 'none' })).not.toEqual([]);
  });

  it('fits the real requests and replies of every route, all of which the SDK can call', async () => {
    const exchanges = [];
    const recording = async (url, init: RequestInit = {}) => {
      const response = await fetch(url, init);
      const { method = 'GET', body } = init;
      const { pathname: path, searchParams: query } = new URL(url);
      const type = response.headers.get('content-type')?.split(';')[0];
      exchanges.push({ method, path, query, body, type, status: response.status, text: await response.clone().text() });
      return response;
    };
    await tour(server.url, recording);
    const headers = { authorization: `Bearer ${ADMIN_KEY}` };
    for (const path of ['/healthz', '/readyz', '/metrics', '/api/rooms/ABCDEF']) {
      await recording(server.url + path, { headers });
    }

    const unvisited = new Set(operations.map(({ operationId }) => operationId));
    for (const { method, path, query, body, type, status, text } of exchanges) {
      const name = `${method} ${path}`;
      const { operationId, parameters, requestBody, responses } = find(operations, method, path);
      if (status < 300) unvisited.delete(operationId);
      for (const key of query.keys()) expect(parameters, name).toContainEqual(expect.objectContaining({ name: key }));
      if (typeof body === 'string') expect(faults(requestBody, JSON.parse(body)), name).toEqual([]);

      const described = responses[status < 300 ? status : 'default'];
      expect(Object.keys(described.content ?? { undefined: 0 }), name).toContain(String(type));
      if (!described.content?.[type].schema.$ref) continue;
      const reply = JSON.parse(text);
      expect(faults(described, reply), name).toEqual([]);
      // Parsing drops what the schema does not name.
      const schema = status < 300 && find(ROUTES, method, path)?.reply;
      if (schema) expect(schema.parse(reply), name).toEqual(reply);
    }
    expect([...unvisited]).toEqual([]);
  });
});
