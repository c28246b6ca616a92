import { openApiOf } from '../http/openapi.ts';
import { prefixOf } from '../http/origins.ts';
import { route, type Route } from '../http/route.ts';
import { codeRoutes } from './code.ts';
import { connectionRoutes } from './connections.ts';
import { historyRoutes } from './history.ts';
import { kindRoutes } from './kinds.ts';
import { machineRoutes } from './machines.ts';
import { operationRoutes } from './operations.ts';
import { resourceRoutes } from './resources.ts';
import { sessionRoutes } from './session.ts';
import { signInRoutes } from './sign-in.ts';
import { writeRoutes } from './writes.ts';

export const routes: Route[] = [
  route({
    method: 'GET',
    path: '/healthz',
    summary: 'Say that the gateway serves, whatever its providers do',
    access: 'public',
    responses: { 200: 'It serves' },
    handle: () => ({ status: 'ok' }),
  }),
  route({
    method: 'GET',
    path: '/api/v1/openapi.json',
    summary: 'Describe this API',
    access: 'signed-in',
    responses: { 200: 'An OpenAPI 3.1 document' },
    handle: ({ services }) => openApiOf(routes, prefixOf(services.config)),
  }),
  ...signInRoutes,
  ...sessionRoutes,
  ...connectionRoutes,
  ...kindRoutes,
  ...resourceRoutes,
  ...writeRoutes,
  ...historyRoutes,
  ...operationRoutes,
  ...codeRoutes,
  ...machineRoutes,
];
