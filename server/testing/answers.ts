import { expect } from 'vitest';
import type { z } from 'zod';
import { Problem } from '#core/api/writes.ts';
import type { Route } from '../http/route.ts';

function routeAt(routes: Route[], method: string, url: string): Route | undefined {
  const { pathname } = new URL(url, 'http://localhost');
  // Not anchored at the start: a gateway may be served under a prefix.
  const fits = ({ path }: Route) => new RegExp(`${path.replaceAll(/:\w+/g, '[^/]+')}$`).test(pathname);
  return routes.find((route) => route.method === method && fits(route));
}

/** Parsing drops the members that a schema does not declare, so the answer must come through unchanged. */
function expectExactly(schema: z.ZodType, body: unknown, what: string): void {
  const { data, error } = schema.safeParse(body);
  expect(error?.issues, `${what} breaks its schema`).toBeUndefined();
  expect(body, `${what} has members that its schema lacks`).toEqual(data);
}

/** Fails the test unless the route declares this status, and the JSON is exactly what it declares. */
export function checkAnswer(
  routes: Route[],
  method: string,
  url: string,
  { status, headers, body }: { status: number; headers: Headers; body: unknown },
): void {
  if (method === 'HEAD') return;
  const type = headers.get('Content-Type') ?? '';
  const what = `The ${status} of ${method} ${url}`;
  if (type.includes('problem+json')) return expectExactly(Problem, body, what);
  const route = routeAt(routes, method, url);
  if (!route || status >= 400) return;
  const declared = route.responses[status];
  if (declared === undefined) expect.fail(`${what} is not declared`);
  if (typeof declared !== 'string') expectExactly(declared, body, what);
  else if (type.includes('json')) expect.fail(`${what} is JSON, and has no schema`);
}
