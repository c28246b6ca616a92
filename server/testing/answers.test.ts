import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { listOf } from '#core/api/common.ts';
import { openApiOf } from '../http/openapi.ts';
import { checkAnswer } from './answers.ts';
import { allRoutes } from './gateway.ts';

const routes = await allRoutes();

test('an answer that is not exactly what its route declares fails the test that got it', () => {
  const pets = {
    method: 'GET',
    path: '/pets/:id',
    responses: { 200: listOf(z.object({ name: z.string() })) },
  };
  const headers = new Headers({ 'Content-Type': 'application/json' });
  const check =
    (item, status = 200) =>
    () =>
      checkAnswer([pets], 'GET', '/pets/1?q=a', { status, headers, body: { items: [item] } });
  expect(check({ name: 'a' })).not.toThrow();
  expect(check({ name: 1 })).toThrow('breaks its schema');
  expect(check({ name: 'a', age: 1 })).toThrow('members that its schema lacks');
  expect(check({ name: 'a' }, 201)).toThrow('not declared');
});

test('every endpoint that the app may call is a route', () => {
  const table = readFileSync(new URL('../../core/api/endpoints.ts', import.meta.url), 'utf8');
  const listed = [...table.matchAll(/^ {2}'(\w+) (\S+)':/gm)].map(
    ([, method, path]) => `${method} /api/v1/${path}`,
  );
  expect(listed).toContain('GET /api/v1/session');
  expect(routes.map(({ method, path }) => `${method} ${path}`)).toEqual(expect.arrayContaining(listed));
});

test('the OpenAPI document names its answers, and every reference leads to a component', () => {
  const document = openApiOf(routes, '');
  expect(document.paths['/api/v1/resources'].get.responses[200].content['application/json'].schema).toEqual({
    $ref: '#/components/schemas/ResourcePage',
  });
  expect(document.components.schemas.Problem.properties.plan).toEqual({ $ref: '#/components/schemas/Plan' });
  for (const [, group, name] of JSON.stringify(document).matchAll(/"#\/components\/(\w+)\/([^"]+)"/g)) {
    expect(name).not.toMatch(/^__/);
    expect(document.components[group]).toHaveProperty([name]);
  }
});
