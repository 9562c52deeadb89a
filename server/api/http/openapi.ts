import { STATUS_CODES } from 'node:http';
import fastifySwagger, { formatParamUrl } from '@fastify/swagger';
import fastifySwaggerUi from '@fastify/swagger-ui';
import type { FastifyInstance, FastifySchema } from 'fastify';
import { createJsonSchemaTransform, createJsonSchemaTransformObject } from 'fastify-type-provider-zod';
import { z } from 'zod';
import { DEVICE_HEADER, IDEMPOTENCY_KEY } from '../../../model/index.ts';
import * as schemas from '../../../model/schemas.ts';
import manifest from '../../../package.json' with { type: 'json' };
import { rolesThatCan } from '../../access/permissions.ts';
import { KEY_NAMES } from './authorize.ts';
import { idempotencyKey } from './idempotency.ts';
import { UNFRAMED_POLICY } from './pages.ts';
import type { Route } from './route.ts';
import { deviceSecret, VOTER_SCHEMES } from './voter-credential.ts';

/** The parts of an OpenAPI document that are adjusted here. */
interface Document {
  paths: Record<string, Record<string, { requestBody?: { required: boolean } }>>;
  components: { schemas: object };
}

/** In the order of the page. A path belongs to the last that it matches. */
const TAGS = Object.entries({
  Rooms: /^\/api\/rooms/,
  Polls: /\/(polls|order)/,
  'Slides and pictures': /\/(images|room-images|slides|decks|agenda|next|back)/,
  Voting: /\/(votes|state)$/,
  Items: /\/(items|texts)/,
  Surveys: /\/surveys/,
  Players: /\/(players|leaderboard)/,
  'Import and export': /\/(import|export)/,
  'One vote per person': /\/(invites|turnout|jwt)/,
  Organisers: /\/(organisers|colleagues|owner)/,
  Webhooks: /\/webhooks/,
  Monitoring: /^(?!\/api\/)/,
});

/** As it comes, Swagger UI has faint colours, and parts that a keyboard or a screen reader cannot make out. */
const CONTRAST = `
  .swagger-ui :is(.opblock-summary-method, .info .title small) { background: #3b4151 !important }
  .swagger-ui :is(.info a, .url, .authorize span, .parameter__in, code:not(pre *), [class*="json-schema"]) {
    color: #3b4151 !important
  }
  .swagger-ui .json-schema-2020-12__constraint { background: #fff !important }`;
const LABELS = `
  const page = document.getElementById('swagger-ui');
  const set = (selector, name, value) => page.querySelectorAll(selector).forEach((each) => each.setAttribute(name, value));
  new MutationObserver(() => {
    set('.information-container', 'role', 'banner');
    set('.scheme-container', 'role', 'region');
    set('.scheme-container', 'aria-label', 'Server and keys');
    set('#servers', 'aria-label', 'Server');
    set('.opblock-tag, .models h4', 'aria-level', 2);
    set('.opblock h4', 'aria-level', 3);
    set('pre.example', 'tabindex', 0);
  }).observe(page, { childList: true, subtree: true });`;
const VIEWER_THEME = {
  title: 'Tallyroom HTTP API',
  css: [{ filename: 'contrast.css', content: CONTRAST }],
  js: [{ filename: 'labels.js', content: LABELS }],
};

/** `GET /api/rooms/:code/polls` is `getRoomPolls`. */
function operationId({ method, path }: Route): string {
  const words = path.replace(/^\/api|s\/:\w+/g, '');
  return method.toLowerCase() + words.replace(/\/(.)/g, (_slash, first: string) => first.toUpperCase());
}

/** The document's named components: the model's schemas, and every other body or reply under its operation's name. */
function componentsOf(routes: Route[]): z.core.$ZodRegistry<{ id: string }> {
  const registry = z.registry<{ id: string }>();
  const add = (name: string, schema: z.ZodType | undefined): void => {
    if (schema && !registry.has(schema))
      registry.add(schema, { id: name.replace(/^./, (first) => first.toUpperCase()) });
  };
  for (const [name, schema] of Object.entries(schemas)) add(name, schema);
  for (const route of routes) {
    add(`${operationId(route)}Request`, route.body);
    if (!route.replyTypes) add(`${operationId(route)}Reply`, route.reply);
  }
  return registry;
}

function securityOf({ action, forVoters }: Route): Array<Record<string, string[]>> {
  if (forVoters) return [{ voterCredential: [] }];
  const roles = (action ? rolesThatCan(action) : []).filter((role) => role in KEY_NAMES);
  return roles.map((role) => ({ [`${role}Key`]: [] }));
}

function headersOf({ method, forVoters }: Route): z.ZodType | undefined {
  if (forVoters) return z.object({ [DEVICE_HEADER]: deviceSecret });
  return method === 'POST' ? z.object({ [IDEMPOTENCY_KEY]: idempotencyKey.optional() }) : undefined;
}

/** What the document says of a route, besides the schemas that check its requests. */
function describe(route: Route): FastifySchema {
  const { path, reply, replyTypes, status = 200 } = route;
  const json = (schema: z.ZodType): object => ({ 'application/json': { schema } });
  const files = replyTypes && Object.fromEntries(replyTypes.map((type) => [type, { schema: z.any() }]));
  const content = files ?? (reply && json(reply));
  const refusal = route.forVoters ? schemas.voterRefusal : schemas.error;
  const success = (code: number): object => {
    const description = STATUS_CODES[code] as string;
    return { [code]: content ? { description, content } : z.null().describe(description) };
  };
  const params = (path.match(/(?<=:)\w+/g) ?? []).map((name) => [
    name,
    z.string().describe(name === 'code' ? "The room's join code" : `The ${name}'s id`),
  ]);
  return {
    operationId: operationId(route),
    summary: route.summary,
    tags: [TAGS.findLast(([, pattern]) => pattern.test(path))?.[0] as string],
    security: securityOf(route),
    params: z.object(Object.fromEntries(params)),
    headers: headersOf(route),
    ...(route.upload && { body: z.file(), consumes: ['application/octet-stream'] }),
    response: {
      ...success(status),
      ...(route.maybeUnchanged && success(200)),
      default: { description: 'A refusal, or an unknown outcome', content: json(refusal) },
    },
  };
}

/**
 * The type provider writes each component twice, as `Name` and `NameInput`. This keeps the second under the plain name,
 * because it describes a request before its defaults, and lets a reply gain fields.
 */
function withInputComponents(document: Document): Document {
  const plain = (name: string): string => name.replace(/Input$/, '');
  const inputs = Object.entries(document.components.schemas).filter(([name]) => name !== plain(name));
  const components = { ...document.components, schemas: Object.fromEntries(inputs.map(([n, s]) => [plain(n), s])) };
  return JSON.parse(JSON.stringify({ ...document, components }), (key, value) =>
    key === '$ref' ? plain(value) : value,
  );
}

/** @fastify/swagger calls every body required. Ours may be left out wherever an empty object would do. */
function markOptionalBodies(document: Document, routes: Route[]): Document {
  for (const { method, path, body } of routes) {
    const described = document.paths[formatParamUrl(path)]?.[method.toLowerCase()]?.requestBody;
    if (described && body?.safeParse({}).success) described.required = false;
  }
  return document;
}

/** Serves the OpenAPI document, and with `viewer` Swagger UI. Call it before the routes are added. */
export async function registerOpenApi(
  app: FastifyInstance,
  routes: Route[],
  { publicUrl, viewer }: { publicUrl(): string; viewer: boolean },
): Promise<void> {
  const options: Parameters<typeof createJsonSchemaTransformObject>[0] = {
    // Zod's global registry is shared with a host app, so names stay out of it. Descriptions are read from it.
    schemaRegistry: componentsOf(routes),
    zodToJsonConfig: {
      override({ zodSchema, jsonSchema }) {
        Object.assign(jsonSchema, z.globalRegistry.get(zodSchema));
        // Zod gives every whole number these bounds, and the viewer would show them as its examples.
        if (jsonSchema.minimum === Number.MIN_SAFE_INTEGER) delete jsonSchema.minimum;
        if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
      },
    },
  };
  const toJsonSchemas = createJsonSchemaTransform(options);
  const addComponents = createJsonSchemaTransformObject(options);
  await app.register(fastifySwagger, {
    openapi: {
      openapi: '3.1.0',
      info: {
        title: 'Tallyroom HTTP API',
        version: manifest.version,
        description: 'Runs rooms and polls, and takes votes. Live results travel over Socket.IO.',
        license: { name: manifest.license, identifier: manifest.license },
      },
      tags: TAGS.map(([name]) => ({ name })),
      components: {
        securitySchemes: {
          adminKey: { type: 'http', scheme: 'bearer', description: "The server's admin key" },
          hostKey: {
            type: 'http',
            scheme: 'bearer',
            description: 'The host key of the room in the path, or the key of its owner or their colleague',
          },
          moderatorKey: { type: 'http', scheme: 'bearer', description: "The key of a moderator's link" },
          resultsKey: { type: 'http', scheme: 'bearer', description: 'The key of a results link' },
          organiserKey: { type: 'http', scheme: 'bearer', description: "An organiser's key" },
          ownerKey: { type: 'http', scheme: 'bearer', description: 'The key of the organiser who owns the room' },
          voterCredential: {
            type: 'apiKey',
            in: 'header',
            name: 'Authorization',
            description: `One of ${VOTER_SCHEMES.join(', ')}, then a space and the voter's secret or token`,
          },
        },
      },
    },
    transform(found) {
      const route = found.route.config?.tallyroom;
      if (!route) return found;
      return toJsonSchemas({ ...found, url: route.path, schema: { ...found.schema, ...describe(route), hide: false } });
    },
    transformObject: (document) =>
      markOptionalBodies(withInputComponents(addComponents(document) as Document), routes) as object,
  });

  const document = (): Record<string, unknown> => ({ ...app.swagger(), servers: [{ url: publicUrl() }] });
  app.get('/api/openapi.json', async () => document());
  if (!viewer) return;
  await app.register(fastifySwaggerUi, {
    routePrefix: '/api/docs',
    // Relative, so that the page finds its files under any sub-path.
    indexPrefix: '..',
    staticCSP: UNFRAMED_POLICY,
    theme: VIEWER_THEME,
    // Deep links put a link inside each button, and some colours of the highlighting are too faint.
    uiConfig: { layout: 'BaseLayout', deepLinking: false, syntaxHighlight: false },
    transformSpecification: document,
  });
}
