import { z } from 'zod';
import manifest from '../../package.json' with { type: 'json' };
import { Problem } from '#core/api/writes.ts';
import type { Access } from '#server/base/access/access.ts';
import type { Route } from './route.ts';

const NEEDS: Record<Access, string> = {
  public: 'Needs no sign-in.',
  'signed-in': "Needs a sign-in. The answer keeps to the caller's scopes.",
  browse: 'Needs a scope at, above or beneath the path.',
  read: 'Needs a scope that covers the path.',
  proposes: 'Needs a proposer or an editor. Each resource is then checked by itself.',
  propose:
    'Needs the editor role in a scope that covers the path, on a connection that is not read-only. A proposer may do what writes nothing.',
  write: 'Needs the editor role in a scope that covers the path, on a connection that is not read-only.',
  sandbox: 'Needs the editor role over every sandbox connection.',
};

type JsonSchema = z.core.JSONSchema.JSONSchema;
type Components = Record<string, JsonSchema>;

/** A schema with an `id`, at any depth, goes into `components` and leaves a reference. */
function jsonSchemaOf(schema: z.ZodType, components: Components): JsonSchema {
  // In a list, so that the root is referred to like any other. As input, so that answers may gain members.
  const list = z.toJSONSchema(z.array(schema), { io: 'input', unrepresentable: 'any' });
  const { items, $defs } = JSON.parse(JSON.stringify(list).replaceAll('"#/$defs/', '"#/components/schemas/'));
  Object.assign(components, $defs);
  return items;
}

function responseOf(answer: z.ZodType | string, components: Components, type = 'application/json'): object {
  if (typeof answer === 'string') return { description: answer };
  const description = answer.description ?? answer.meta()?.id ?? 'The answer';
  return { description, content: { [type]: { schema: jsonSchemaOf(answer, components) } } };
}

function operationOf(
  { method, path, summary, access, query, body, responses }: Route,
  components: Components,
): object {
  const inPath = [...path.matchAll(/:(\w+)/g)].map(([, name]) => ({
    name,
    in: 'path',
    required: true,
    schema: { type: 'string' },
  }));
  const { properties = {}, required = [] } = query ? jsonSchemaOf(query, components) : {};
  const inQuery = Object.entries(properties).map(([name, schema]) => ({
    name,
    in: 'query',
    required: required.includes(name),
    schema,
  }));
  const successes = Object.entries(responses).map(([status, answer = '']) => [
    status,
    responseOf(answer, components),
  ]);
  return {
    operationId: `${method.toLowerCase()}${path.replace('/api/v1', '').replaceAll(/\W+/g, '-')}`,
    summary,
    description: NEEDS[access],
    security: access === 'public' ? [] : [{ token: [] }],
    parameters: [...inPath, ...inQuery],
    requestBody: body && {
      required: !body.safeParse({}).success,
      content: { 'application/json': { schema: jsonSchemaOf(body, components) } },
    },
    responses: { ...Object.fromEntries(successes), default: { $ref: '#/components/responses/Problem' } },
  };
}

/** The API's description, made from the same declarations as the router. */
export function openApiOf(routes: Route[], prefix: string): { openapi: string; [member: string]: unknown } {
  const paths: Record<string, Record<string, object>> = {};
  const schemas: Components = {};
  for (const route of routes) {
    (paths[route.path.replaceAll(/:(\w+)/g, '{$1}')] ??= {})[route.method.toLowerCase()] = operationOf(
      route,
      schemas,
    );
  }
  return {
    openapi: '3.1.0',
    info: { title: 'Fleetform', version: manifest.version, description: manifest.description },
    servers: [{ url: prefix || '/' }],
    paths,
    components: {
      securitySchemes: { token: { type: 'http', scheme: 'bearer', bearerFormat: 'JWT' } },
      responses: { Problem: responseOf(Problem, schemas, 'application/problem+json') },
      schemas,
    },
  };
}
