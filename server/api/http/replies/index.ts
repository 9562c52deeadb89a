// Each is a named schema in the OpenAPI document.
export * from './errors.ts';
export * from './people.ts';
export * from './polls.ts';
export * from './results.ts';
export * from './rooms.ts';
export * from './webhooks.ts';
