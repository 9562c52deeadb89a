import type { FastifyInstance } from 'fastify';
import * as schemas from '../../../../model/schemas.ts';
import manifest from '../../../../package.json' with { type: 'json' };
import { HEALTH_ROUTES } from '../health.ts';
import { Components } from './components.ts';
import { type Described, describeOperation, TAGS } from './operation.ts';

const bearer = (description: string): object => ({ type: 'http', scheme: 'bearer', description });

/** The OpenAPI document, made from the table that serves the routes and the schemas that check their requests. */
function describeApi(routes: Described[]): object {
  const components = new Components();
  for (const [name, schema] of Object.entries(schemas)) components.refer(schema, name);
  const paths: Record<string, object> = {};
  for (const route of routes) {
    const path = route.path.replace(/:(\w+)/g, '{$1}');
    paths[path] = { ...paths[path], [route.method.toLowerCase()]: describeOperation(route, components) };
  }
  return {
    openapi: '3.1.0',
    info: {
      title: 'Tallyroom HTTP API',
      version: manifest.version,
      description: 'Runs rooms and polls. Votes and live results travel over Socket.IO instead.',
      license: { name: manifest.license, identifier: manifest.license },
    },
    tags: TAGS.map(([name]) => ({ name })),
    paths,
    components: {
      schemas: components.toJSON(),
      securitySchemes: {
        adminKey: bearer("The server's admin key"),
        hostKey: bearer('The host key of the room in the path'),
      },
    },
  };
}

export function registerOpenApi(app: FastifyInstance, routes: Described[], publicUrl: () => string): void {
  let document: object | undefined;
  app.get('/api/openapi.json', async () => {
    document ??= describeApi([...routes, ...HEALTH_ROUTES]);
    return { ...document, servers: [{ url: publicUrl() }] };
  });
}
