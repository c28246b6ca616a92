import type { Context } from 'hono';
import type { Logger } from 'pino';
import { z } from 'zod';
import { isObject, type JsonObject } from '#core/json.ts';
import type { Access } from '../auth/access.ts';
import type { Caller } from '../auth/caller.ts';
import type { Services } from '../services.ts';

export const KIND_PATH = '/api/v1/kinds/:connection/:kind';
export const PLACE_PATH = '/api/v1/resources/:connection/:kind/:parent';
export const RESOURCE_PATH = `${PLACE_PATH}/:id` as const;

/** A document in a body. It passes through untouched, where `z.record` would drop a `__proto__` key. */
export const jsonObject = z.custom<JsonObject>(isObject, 'must be a JSON object').meta({ type: 'object' });

type ParamNames<Path extends string> = Path extends `${string}:${infer Name}/${infer Rest}`
  ? Name | ParamNames<Rest>
  : Path extends `${string}:${infer Name}`
    ? Name
    : never;

/** One request, already authorised and parsed. */
export interface Call<Params = Record<string, string>, Query = unknown, Body = unknown> {
  services: Services;
  caller: Caller;
  /** The path's segments, decoded. On `RESOURCE_PATH` they are an `Address`. */
  params: Params;
  query: Query;
  body: Body;
  /** Carries the request's id. */
  log: Logger;
  /** Names values to strike from any error that this request ends in, in the reply and in the log. */
  conceal: (values: Iterable<string>) => void;
  /** For headers and cookies. */
  http: Context;
}

/** A route as data: the router, the authorisation check and the OpenAPI document are all made from it. */
export interface Route<Path extends string = string, Query = unknown, Body = unknown> {
  method: 'GET' | 'POST' | 'PUT' | 'DELETE';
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
  /** What each successful status means. */
  responses: Record<number, string>;
  /** Anything but a `Response` is sent as JSON with status 200. A thrown error becomes a problem document. */
  handle(call: Call<Record<ParamNames<Path>, string>, Query, Body>): object | Promise<object>;
}

/** Types a handler's `params`, `query` and `body` from the declaration around it. */
export function route<Path extends string, Query = undefined, Body = undefined>(
  declaration: Route<Path, Query, Body>,
): Route {
  return declaration;
}
