import { z } from 'zod';
import manifest from '../../package.json' with { type: 'json' };
import type { Access } from '../auth/access.ts';
import type { Route } from './route.ts';

const NEEDS: Record<Access, string> = {
  public: 'Needs no sign-in.',
  'signed-in': "Needs a sign-in. The answer keeps to the caller's scopes.",
  browse: 'Needs a scope at, above or beneath the path.',
  read: 'Needs a scope that covers the path.',
  write: 'Needs the editor role in a scope that covers the path, on a connection that is not read-only.',
  sandbox: 'Needs the editor role over every sandbox connection.',
};

const issue = z.object({ path: z.string(), message: z.string(), severity: z.enum(['error', 'warning']) });
const side = z.unknown().optional();
const problem = z.object({
  type: z.string(),
  title: z.string(),
  status: z.int(),
  code: z.string().describe('Stable, for programs'),
  detail: z.string().describe('For people'),
  requestId: z.string(),
  issues: z.array(issue).optional(),
  conflicts: z.array(z.object({ path: z.string(), base: side, theirs: side, mine: side })).optional(),
  plan: z.looseObject({}).optional(),
});

function jsonSchemaOf(schema: z.ZodType): z.core.JSONSchema.JSONSchema {
  const { $schema: _, ...rest } = z.toJSONSchema(schema, { io: 'input', unrepresentable: 'any' });
  return rest;
}

function operationOf({ method, path, summary, access, query, body, responses }: Route): object {
  const inPath = [...path.matchAll(/:(\w+)/g)].map(([, name]) => ({
    name,
    in: 'path',
    required: true,
    schema: { type: 'string' },
  }));
  const { properties = {}, required = [] } = query ? jsonSchemaOf(query) : {};
  const inQuery = Object.entries(properties).map(([name, schema]) => ({
    name,
    in: 'query',
    required: required.includes(name),
    schema,
  }));
  const successes = Object.entries(responses).map(([status, description]) => [status, { description }]);
  return {
    operationId: `${method.toLowerCase()}${path.replace('/api/v1', '').replaceAll(/\W+/g, '-')}`,
    summary,
    description: NEEDS[access],
    security: access === 'public' ? [] : [{ token: [] }],
    parameters: [...inPath, ...inQuery],
    requestBody: body && {
      required: !body.safeParse({}).success,
      content: { 'application/json': { schema: jsonSchemaOf(body) } },
    },
    responses: { ...Object.fromEntries(successes), default: { $ref: '#/components/responses/Problem' } },
  };
}

/** The API's description, made from the same declarations as the router. */
export function openApiOf(routes: Route[], prefix: string): object {
  const paths: Record<string, Record<string, object>> = {};
  for (const route of routes) {
    (paths[route.path.replaceAll(/:(\w+)/g, '{$1}')] ??= {})[route.method.toLowerCase()] = operationOf(route);
  }
  return {
    openapi: '3.1.0',
    info: { title: 'Fleetform', version: manifest.version, description: manifest.description },
    servers: [{ url: prefix || '/' }],
    paths,
    components: {
      securitySchemes: { token: { type: 'http', scheme: 'bearer', bearerFormat: 'JWT' } },
      responses: {
        Problem: {
          description: 'An RFC 9457 problem document',
          content: { 'application/problem+json': { schema: jsonSchemaOf(problem) } },
        },
      },
    },
  };
}
