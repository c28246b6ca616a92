import { randomUUID } from 'node:crypto';
import type { HttpBindings } from '@hono/node-server';
import { Hono, type Context, type MiddlewareHandler } from 'hono';
import { routePath } from 'hono/route';
import { getPath } from 'hono/utils/url';
import { z } from 'zod';
import type { Problem } from '#core/api/writes.ts';
import { authorise } from '#server/base/access/access.ts';
import { NOBODY, type Caller } from '#server/base/access/caller.ts';
import { holdsNoSecret } from '#server/base/redaction/redacted.ts';
import { identify, type SignInSources } from './identify.ts';
import type { Logger } from '#server/base/log.ts';
import type { Connections } from '#server/state/connections/connections.ts';
import type { AnsweredRequest } from '#server/work/metrics/counters.ts';
import { Redactor } from '#server/base/redaction/redactor.ts';
import { parametersOf, readBody, readQuery } from './input.ts';
import { checkHost, checkOrigin, prefixOf } from './origins.ts';
import { pages } from './pages.ts';
import { GatewayError, isUnexpected, notFound } from '#server/base/gateway-error.ts';
import { problemOf } from './problem.ts';
import { signInProblemPage } from './problem-page.ts';
import { RateLimit } from './rate-limit.ts';
import type { Route } from './route.ts';
import { InFlightLimit } from './in-flight.ts';

interface AppOptions extends SignInSources {
  connections: Connections;
  log: Logger;
  routes: Route[];
  /** The built browser app. */
  appDirectory: string;
  onAnswered: (request: AnsweredRequest) => void;
}

interface Exchange {
  requestId: string;
  log: Logger;
  redactor: Redactor;
  caller?: Caller;
  problem?: Problem;
}

interface Limits {
  rate: RateLimit;
  /** An allowance of its own, so that large drafts do not use up a caller's reads. */
  bodyRate: RateLimit;
  inFlight: InFlightLimit;
}

/** A body at the limits takes seconds of the gateway's one thread, and counts as this many requests. */
const FULL_BODY_WEIGHT = 1000;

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
function exchanges({ connections, log, onAnswered }: AppOptions): MiddlewareHandler<Environment> {
  return async (http, next) => {
    const startedAt = performance.now();
    const requestId = /^[\w.=-]{1,128}$/.exec(http.req.header('X-Request-Id') ?? '')?.[0] ?? randomUUID();
    const redactor = new Redactor(() => connections.credentials());
    const exchange: Exchange = {
      requestId,
      log: log.child({ requestId: redactor.text(requestId) }, redactor),
      redactor,
    };
    http.set('exchange', exchange);
    await next();

    const { headers, status } = http.res;
    headers.set('X-Request-Id', requestId);
    for (const [name, value] of Object.entries(HEADERS)) if (!headers.has(name)) headers.set(name, value);
    // The query is left out: it can hold a search, or a sign-in's code.
    const { method, path } = http.req;
    const { caller, problem } = exchange;
    const seconds = (performance.now() - startedAt) / 1000;
    onAnswered({ method, route: routePath(http), status, seconds });
    const ms = Math.round(seconds * 1000);
    const level = status >= 500 ? 'warn' : path === '/healthz' ? 'debug' : 'info';
    const detail = status >= 500 ? problem?.detail : undefined;
    exchange.log[level](
      // The problem is redacted already, and the rest is the caller's own address and name.
      holdsNoSecret({ method, path, status, ms, subject: caller?.subject, code: problem?.code, detail }),
      'Request',
    );
  };
}

async function answerError(
  error: unknown,
  http: Context<Environment>,
  options: AppOptions,
): Promise<Response> {
  const exchange = http.get('exchange');
  const { requestId, log, redactor } = exchange;
  const redacted = redactor.error(error);
  const mode = redacted.code === 'unauthenticated' ? options.config.auth.mode : undefined;
  const problem = { ...problemOf(redacted), requestId, mode };
  exchange.problem = problem;
  if (isUnexpected(error)) log.withError(error).error('Unexpected error');
  if (mode) http.header('WWW-Authenticate', 'Bearer');
  const { retryAfterSeconds } = redacted.details;
  if (retryAfterSeconds !== undefined) http.header('Retry-After', String(retryAfterSeconds));
  const { status } = problem;
  if (http.req.path.startsWith('/auth/') && http.req.header('Accept')?.includes('text/html')) {
    return http.html(await signInProblemPage(http, problem, prefixOf(options.config)), status);
  }
  return http.json(problem, status, {
    'Content-Type': 'application/problem+json',
  });
}

/** The one road into a handler: identify, limit, authorise, and only then read what was sent. */
async function dispatch(
  route: Route,
  http: Context<Environment>,
  options: AppOptions,
  { rate, bodyRate, inFlight }: Limits,
): Promise<Response> {
  const exchange = http.get('exchange');
  const address = `address ${http.env?.incoming?.socket.remoteAddress}`;
  const identified = route.access === 'public' ? Promise.resolve(NOBODY) : identify(http, options);
  const caller = await identified.catch((error: unknown) => {
    rate.admit(address);
    throw error;
  });
  exchange.caller = caller;
  const who = caller.via === 'nothing' ? address : `subject ${caller.subject}`;
  if (route.path !== '/healthz') rate.admit(who);

  const params: Record<string, string> = http.req.param();
  const parameters = parametersOf(http, route.query);
  const { connection, kind, id, parent = kind && parameters.parent?.toString() } = params;
  authorise(options.connections, caller, route.access, { connection, kind, parent, id });

  // A write that was given a parameter it does not know, such as `dryRun`, must not go ahead.
  const querySchema = route.query ?? (route.method === 'GET' ? undefined : NO_PARAMETERS);
  const query = querySchema && readQuery(parameters, querySchema);
  const { log, redactor } = exchange;
  const answer = await inFlight.run(who, async (weigh) => {
    const read = route.body && (await readBody(http, route.body, weigh, route.maxBodyBytes));
    if (read) bodyRate.admit(who, read.share * FULL_BODY_WEIGHT);
    return route.handle({ caller, params, query, body: read?.body, log, redactor, http });
  });
  return answer instanceof Response ? http.newResponse(answer.body, answer) : http.json<unknown>(answer);
}

export function createApp(options: AppOptions): App {
  const { config, routes, appDirectory } = options;
  const prefix = prefixOf(config);
  const { requestsPerSecond } = config.limits;
  const limits = {
    rate: new RateLimit(requestsPerSecond),
    bodyRate: new RateLimit(requestsPerSecond),
    inFlight: new InFlightLimit(),
  };

  // Some proxies take the prefix off and some leave it on.
  const withoutPrefix = (path: string): string =>
    `${path}/`.startsWith(`${prefix}/`) ? path.slice(prefix.length) || '/' : path;
  const app: App = new Hono({ getPath: (request) => withoutPrefix(getPath(request)) });

  app.onError((error, http) => answerError(error, http, options));
  app.notFound((http) => answerError(notFound('There is no such route.'), http, options));
  app.use(exchanges(options), checkHost(config));
  for (const area of ['/api/*', '/auth/*']) app.use(area, checkOrigin(config));

  for (const route of routes)
    app.on(route.method, route.path, (http) => dispatch(route, http, options, limits));
  for (const path of new Set(routes.map((route) => route.path))) {
    const allowed = routes.filter((route) => route.path === path).map(({ method }) => method);
    app.all(path, (http) => {
      http.header('Allow', allowed.join(', '));
      throw new GatewayError('method-not-allowed', `This route takes ${allowed.join(' or ')}.`);
    });
  }
  for (const area of ['/api/*', '/auth/*']) app.all(area, (http) => http.notFound());
  return app.route('/', pages(config, appDirectory));
}
