import { randomUUID } from 'node:crypto';
import { http, HttpResponse, type RequestHandler } from 'msw';
import { isObject, own, type Json, type JsonObject } from '#core/json.ts';
import type { SandboxStore } from '../../provider.ts';
import { advanceRolls } from './progress.ts';
import type { State } from './state.ts';

export const SANDBOX_URL = 'https://spot.sandbox.invalid';
export const CREDENTIALS = { token: 'sandbox-spot-token', accountId: 'act-5a4db0c5' };

export type SpotError = { code: string; message: string; field?: string };

/** Thrown by a route to answer with something other than success. */
export class Refusal extends Error {
  readonly response: Response;

  constructor(response: Response) {
    super(`Refused with ${response.status}`);
    this.response = response;
  }
}

export function refusal(errors: SpotError[], status = 400): Refusal {
  const response = { status: { code: status, message: status === 400 ? 'Bad Request' : 'Error' }, errors };
  return new Refusal(HttpResponse.json({ request: { id: randomUUID() }, response }, { status }));
}

export const refuse = (code: string, message: string): Refusal => refusal([{ code, message }]);

export const invalid = (field: string, message: string): SpotError => ({
  code: 'ValidationError',
  message,
  field: `body:${field}`,
});

export function bodyUnder(wrapper: string, body: JsonObject): JsonObject {
  const sent = own(body, wrapper);
  if (!isObject(sent)) throw refusal([invalid(wrapper, `"${wrapper}" is required`)]);
  return sent;
}

export const newId = (prefix: string): string => `${prefix}-${randomUUID().slice(0, 8)}`;

export interface Call {
  state: State;
  /** A path parameter, or else a query parameter. Empty when it is missing. */
  parameter: (name: string) => string;
  body: JsonObject;
}

/** Gives the reply's items, or nothing where Spot's reply has none. */
export type Answer = (call: Call) => JsonObject[] | void;
export type Route = (
  method: 'get' | 'post' | 'put' | 'delete',
  path: string,
  answer: Answer,
) => RequestHandler;

function admit(request: Request, query: URLSearchParams): void {
  if (request.headers.get('Authorization') !== `Bearer ${CREDENTIALS.token}`) {
    throw refusal([{ code: 'UNAUTHORIZED', message: 'The token is not valid' }], 401);
  }
  if (query.get('accountId') !== CREDENTIALS.accountId) {
    throw refusal([{ code: 'FORBIDDEN', message: 'The token has no access to this account' }], 403);
  }
}

/** Routes that check the caller, keep the state and answer in Spot's envelope. */
export function routesOver(store: SandboxStore): Route {
  return (method, path, answer) =>
    http[method](`${SANDBOX_URL}${path}`, async ({ request, params }) => {
      const { pathname, searchParams } = new URL(request.url);
      const sent = await request.text();
      const body = sent === '' ? {} : (JSON.parse(sent) as Json);
      const state = store.state() as State;
      const advanced = advanceRolls(state);
      try {
        admit(request, searchParams);
        const parameter = (name: string): string => String(params[name] ?? searchParams.get(name) ?? '');
        const items = answer({ state, parameter, body: isObject(body) ? body : {} });
        return HttpResponse.json({
          request: { id: randomUUID(), url: pathname, method: request.method },
          response: { status: { code: 200, message: 'OK' }, ...(items && { items, count: items.length }) },
        });
      } catch (error) {
        if (error instanceof Refusal) return error.response;
        throw error;
      } finally {
        if (advanced || method !== 'get') store.save();
      }
    });
}
