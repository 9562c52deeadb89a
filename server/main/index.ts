import type { FastifyPluginAsync } from 'fastify';
import type { TallyroomOptions } from './options.ts';
import { mountTallyroom } from './plugin.ts';

export type { TallyroomOptions };

/** The whole server, as a Fastify plugin. Its routes, hooks and error handling stay inside it. */
export const tallyroom: FastifyPluginAsync<TallyroomOptions> = async (app, options) => mountTallyroom(app, options);

export default tallyroom;
