import type { Context } from 'hono';
import type { z } from 'zod';
import type { Endpoints, Method } from '#core/api/endpoints.ts';
import type { Plan } from '#core/api/writes.ts';
import type { Access } from '#server/base/access/access.ts';
import type { Caller } from '#server/base/access/caller.ts';
import type { Logger } from '#server/base/log.ts';
import type { Releasable } from '#server/base/redaction/redacted.ts';
import type { Redactor } from '#server/base/redaction/redactor.ts';

export const KIND_PATH = '/api/v1/kinds/:connection/:kind';
export const PLACE_PATH = '/api/v1/resources/:connection/:kind/:parent';
export const RESOURCE_PATH = `${PLACE_PATH}/:id` as const;

type ParamNames<Path extends string> = Path extends `${string}:${infer Name}/${infer Rest}`
  ? Name | ParamNames<Rest>
  : Path extends `${string}:${infer Name}`
    ? Name
    : never;

/** One request, already authorised and parsed. */
export interface Call<Params = Record<string, string>, Query = unknown, Body = unknown> {
  caller: Caller;
  /** The path's segments, decoded. On `RESOURCE_PATH` they are an `Address`. */
  params: Params;
  query: Query;
  body: Body;
  /** Carries the request's id. */
  log: Logger;
  /** Redacts what it learns from any error that this request ends in, in the reply and in the log. */
  redactor: Redactor;
  /** For headers and cookies. */
  http: Context;
}

type Reply<Answer> = Response | (Answer & Releasable);

/** A route as data: the router, the authorisation check and the OpenAPI document are all made from it. */
export interface Route<Path extends string = string, Query = unknown, Body = unknown, Answer = unknown> {
  method: Method;
  path: Path;
  summary: string;
  /** Checked against the `connection`, `kind`, `parent` and `id` in the path, and a `parent` in the query. */
  access: Access;
  /** Sees each parameter as a string. One that is given twice is refused. */
  query?: z.ZodType<Query>;
  /** Sees an empty body as `{}`. */
  body?: z.ZodType<Body>;
  /** For a route that takes more than the usual limit. */
  maxBodyBytes?: number;
  /** For each successful status, the schema of its JSON, or words for an answer that has none. */
  responses: { 200?: z.ZodType<Answer> | string; [status: number]: z.ZodType | string | undefined };
  /** Anything but a `Response` is sent as JSON with status 200. A thrown error becomes a problem document. */
  handle(
    call: Call<Record<ParamNames<Path>, string>, Query, Body>,
  ): Reply<NoInfer<Answer>> | Promise<Reply<NoInfer<Answer>>>;
}

/** What the app expects of a route. Any write may be a dry run. */
type Expected<M, Path> =
  `${M & string} ${Path extends `/api/v1/${infer Rest}` ? Rest : ''}` extends infer Key extends
    keyof Endpoints
    ? Endpoints[Key] | (M extends 'GET' ? never : Plan)
    : unknown;

/** Types a handler's `params`, `query` and `body`, and what it may return, from the declaration around it. */
export function route<
  M extends Method,
  Path extends string,
  Query = undefined,
  Body = undefined,
  Answer = never,
>(
  declaration: Route<Path, Query, Body, Answer> & {
    method: M;
    responses: Record<number, z.ZodType<NoInfer<Expected<M, Path>>> | string>;
  },
): Route {
  return declaration;
}

export const csvDownload = (name: string, body: string | ReadableStream<Uint8Array>): Response =>
  new Response(body, {
    headers: {
      'Content-Type': 'text/csv; charset=utf-8',
      'Content-Disposition': `attachment; filename="${name}"`,
    },
  });
