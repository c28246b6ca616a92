import { z } from 'zod';
import type { Config } from '#server/base/config/schema.ts';
import { openApiOf } from '../openapi.ts';
import { prefixOf } from '../origins.ts';
import { route, type Route } from '../route.ts';
import { holdsNoSecret } from '#server/base/redaction/redacted.ts';

/** `routes`, and the two that speak of the gateway itself. */
export function withOwnRoutes(config: Config, routes: Route[]): Route[] {
  const all: Route[] = [
    route({
      method: 'GET',
      path: '/healthz',
      summary: 'Say that the gateway serves, whatever its providers do',
      access: 'public',
      responses: { 200: z.object({ status: z.string() }) },
      handle: () => holdsNoSecret({ status: 'ok' }),
    }),
    route({
      method: 'GET',
      path: '/api/v1/openapi.json',
      summary: 'Describe this API',
      access: 'signed-in',
      responses: { 200: z.looseObject({ openapi: z.string() }).describe('An OpenAPI 3.1 document') },
      handle: () => holdsNoSecret(openApiOf(all, prefixOf(config))),
    }),
    ...routes,
  ];
  return all;
}
