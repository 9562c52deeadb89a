import type { FastifyReply, FastifyRequest, HTTPMethods } from 'fastify';
import type { z } from 'zod';
import type { RoomDoc } from '../../../model/documents.ts';
import type { PollRef } from '../../../model/row-ids.ts';
import type { Core } from '../../main/core.ts';

export type KeyKind = 'admin' | 'host';

/** A request whose key and input have been checked. */
export interface Call<Body, Query> {
  core: Core;
  /** The key that the caller showed. */
  key: string;
  /** The room of a path with `:code`. */
  room: RoomDoc;
  /** The poll of a path with `:poll`. */
  ref: PollRef;
  params: Record<string, string>;
  body: Body;
  query: Query;
  request: FastifyRequest;
  reply: FastifyReply;
}

export interface Route<Body = unknown, Query = unknown, Reply = unknown> {
  method: HTTPMethods;
  path: string;
  summary: string;
  /** Whose keys it accepts. A host's only for the room in the path. */
  keys: KeyKind[];
  /** Whether it can replace the key that calls it. That key may then still ask for the same reply again. */
  replacesKey?: boolean;
  /** For a read that can take minutes, whose reply must not look dead meanwhile. */
  slow?: boolean;
  body?: z.ZodType<Body>;
  /** The body is a file of up to this many bytes, in `request.body`. */
  uploadBytes?: number;
  /** For a JSON body that may be larger than the usual limit. */
  bodyBytes?: number;
  query?: z.ZodType<Query>;
  /** Default 200. */
  status?: 201 | 204;
  /** Whether it answers 200 instead when it creates nothing. */
  maybeUnchanged?: boolean;
  /** Describes the reply. The compiler holds `handle` to it. */
  reply?: z.ZodType<Reply>;
  /** The media types of a reply that is a file or plain text. */
  replyTypes?: string[];
  /**
   * A POST with an `Idempotency-Key` runs as one transaction with the storing of its reply. So a POST's handler may run
   * more than once, must write only through `call.core`, and should do any slow work before its first read.
   */
  handle(call: Call<Body, Query>): Promise<NoInfer<Reply>>;
}

export function route<Body, Query, Reply = void>(definition: Route<Body, Query, Reply>): Route {
  return definition;
}

export const ROOM = '/api/rooms/:code';
export const POLL = `${ROOM}/polls/:poll`;
