import { randomUUID } from 'node:crypto';
import type { HttpBindings } from '@hono/node-server';
import { Hono, type Context, type MiddlewareHandler } from 'hono';
import { getPath } from 'hono/utils/url';
import type { ContentfulStatusCode } from 'hono/utils/http-status';
import type { Logger } from 'pino';
import { z } from 'zod';
import type { Problem } from '#core/api/writes.ts';
import { strike } from '#core/secrets.ts';
import { authorise } from '../auth/access.ts';
import { NOBODY, type Caller } from '../auth/caller.ts';
import { identify } from '../auth/identify.ts';
import { traceOf } from '../log.ts';
import type { Services } from '../services.ts';
import { parametersOf, readBody, readQuery } from './input.ts';
import { checkHost, checkOrigin, prefixOf } from './origins.ts';
import { pages } from './pages.ts';
import { asProblemError, notFound, ProblemError, problemOf } from './problem.ts';
import { signInProblemPage } from './problem-page.ts';
import { RateLimit } from './rate-limit.ts';
import type { Route } from './route.ts';

interface Exchange {
  requestId: string;
  log: Logger;
  concealed: string[];
  caller?: Caller;
  problem?: Problem;
}

type Environment = { Bindings: Partial<HttpBindings> | undefined; Variables: { exchange: Exchange } };
export type App = Hono<Environment>;

const HEADERS = {
  'Cache-Control': 'no-store',
  'Content-Security-Policy': "default-src 'none'; frame-ancestors 'none'",
  'Referrer-Policy': 'same-origin',
  'X-Content-Type-Options': 'nosniff',
};

const NO_PARAMETERS = z.strictObject({});

/** Gives each request an id, the headers that every reply has, and one line in the log. */
function exchanges({ log }: Services): MiddlewareHandler<Environment> {
  return async (http, next) => {
    const startedAt = performance.now();
    const requestId = /^[\w.=-]{1,128}$/.exec(http.req.header('X-Request-Id') ?? '')?.[0] ?? randomUUID();
    const exchange: Exchange = { requestId, log: log.child({ requestId }), concealed: [] };
    http.set('exchange', exchange);
    await next();

    const { headers, status } = http.res;
    headers.set('X-Request-Id', requestId);
    for (const [name, value] of Object.entries(HEADERS)) if (!headers.has(name)) headers.set(name, value);
    // The query is left out: it can hold a search, or a sign-in's code.
    const { method, path } = http.req;
    const { caller, problem } = exchange;
    const ms = Math.round(performance.now() - startedAt);
    const level = status >= 500 ? 'warn' : path === '/healthz' ? 'debug' : 'info';
    const detail = status >= 500 ? problem?.detail : undefined;
    exchange.log[level](
      { method, path, status, ms, subject: caller?.subject, code: problem?.code, detail },
      'Request',
    );
  };
}

async function answerError(
  error: unknown,
  http: Context<Environment>,
  services: Services,
): Promise<Response> {
  const exchange = http.get('exchange');
  const secrets = [...exchange.concealed, ...services.connections.credentials()];
  const problem: Problem & { mode?: string } = {
    ...problemOf(error, secrets),
    requestId: exchange.requestId,
  };
  exchange.problem = problem;
  if (problem.status === 500)
    exchange.log.error({ err: strike(traceOf(error), secrets) }, 'Unexpected error');
  if (problem.status === 401) {
    problem.mode = services.config.auth.mode;
    http.header('WWW-Authenticate', 'Bearer');
  }
  const { retryAfterSeconds } = asProblemError(error).extras;
  if (retryAfterSeconds !== undefined) http.header('Retry-After', String(retryAfterSeconds));
  const status = problem.status as ContentfulStatusCode;
  if (http.req.path.startsWith('/auth/') && http.req.header('Accept')?.includes('text/html')) {
    return http.html(await signInProblemPage(http, problem, prefixOf(services.config)), status);
  }
  return http.json(problem, status, {
    'Content-Type': 'application/problem+json',
  });
}

/** The one road into a handler: identify, limit, authorise, and only then read what was sent. */
async function dispatch(
  route: Route,
  http: Context<Environment>,
  services: Services,
  rate: RateLimit,
): Promise<Response> {
  const exchange = http.get('exchange');
  const address = `address ${http.env?.incoming?.socket.remoteAddress}`;
  const identified = route.access === 'public' ? Promise.resolve(NOBODY) : identify(http, services);
  const caller = await identified.catch((error: unknown) => {
    rate.admit(address);
    throw error;
  });
  exchange.caller = caller;
  if (route.path !== '/healthz') rate.admit(caller.via === 'nothing' ? address : `subject ${caller.subject}`);

  const params: Record<string, string> = http.req.param();
  const parameters = parametersOf(http);
  const { connection, kind, id, parent = kind && parameters.parent } = params;
  authorise(services.connections, caller, route.access, { connection, kind, parent, id });

  // A write that was given a parameter it does not know, such as `dryRun`, must not go ahead.
  const querySchema = route.query ?? (route.method === 'GET' ? undefined : NO_PARAMETERS);
  const query = querySchema && readQuery(parameters, querySchema);
  const body = route.body && (await readBody(http, route.body, route.maxBodyBytes));
  const conceal = (values: Iterable<string>): void => {
    exchange.concealed = [...exchange.concealed, ...values];
  };
  const answer = await route.handle({
    services,
    caller,
    params,
    query,
    body,
    log: exchange.log,
    conceal,
    http,
  });
  return answer instanceof Response ? http.newResponse(answer.body, answer) : http.json(answer);
}

export function createApp(services: Services, routes: Route[], appDirectory: string): App {
  const { config } = services;
  const prefix = prefixOf(config);
  const rate = new RateLimit(config.limits.requestsPerSecond);

  // Some proxies take the prefix off and some leave it on.
  const withoutPrefix = (path: string): string =>
    `${path}/`.startsWith(`${prefix}/`) ? path.slice(prefix.length) || '/' : path;
  const app: App = new Hono({ getPath: (request) => withoutPrefix(getPath(request)) });

  app.onError((error, http) => answerError(error, http, services));
  app.notFound((http) => answerError(notFound('There is no such route.'), http, services));
  app.use(exchanges(services), checkHost(config));
  for (const area of ['/api/*', '/auth/*']) app.use(area, checkOrigin(config));

  for (const route of routes)
    app.on(route.method, route.path, (http) => dispatch(route, http, services, rate));
  for (const path of new Set(routes.map((route) => route.path))) {
    const allowed = routes.filter((route) => route.path === path).map(({ method }) => method);
    app.all(path, (http) => {
      http.header('Allow', allowed.join(', '));
      throw new ProblemError(405, 'method-not-allowed', `This route takes ${allowed.join(' or ')}.`);
    });
  }
  for (const area of ['/api/*', '/auth/*']) app.all(area, (http) => http.notFound());
  return app.route('/', pages(config, appDirectory));
}
