import { expect, vi } from 'vitest';
import { cookiesFrom, type Issuer } from '#server/testing/issuer.ts';

export const pathOf = ({ connection, kind, parent, id }) =>
  [connection, kind, parent, ...(id ? [id] : [])].map(encodeURIComponent).join('/');

export const placeOf = (resource) => pathOf({ ...resource, id: undefined });

/** A program's view of a gateway. It keeps every answer. A path without a leading slash is under /api/v1. */
export function clientOf(url: string, standing: Record<string, string> = {}) {
  const answers = [];

  async function send(method: string, path: string, body?: object, headers = {}) {
    const target = new URL(path, `${url}/api/v1/`);
    const response = await fetch(target, {
      method,
      redirect: 'manual',
      headers: { 'Content-Type': 'application/json', ...standing, ...headers },
      body: body && JSON.stringify(body),
    });
    const text = await response.text();
    const type = response.headers.get('Content-Type')?.split(';')[0];
    return {
      method,
      path: target.pathname,
      status: response.status,
      headers: response.headers,
      type,
      body: type?.endsWith('json') ? JSON.parse(text) : text,
    };
  }

  async function call(...request: Parameters<typeof send>) {
    const answer = await send(...request);
    answers.push(answer);
    return answer;
  }

  async function ok(...request: Parameters<typeof send>) {
    const { status, body } = await call(...request);
    expect(status, `${request[0]} ${request[1]}: ${body.detail}`).toBeLessThan(300);
    return body;
  }

  /** Answers on the way there depend on timing, so they are not kept. */
  const until = (path: string, isDone: (body) => boolean) =>
    vi.waitUntil(async () => isDone((await send('GET', path)).body), { timeout: 60_000, interval: 200 });

  return {
    answers,
    call,
    ok,
    until,
    resources: async () => {
      await until('resources?limit=1', ({ loading }) => loading.length === 0);
      return (await ok('GET', 'resources?limit=1000')).items;
    },
    /** Gives the headers of the signed-in browser. */
    signIn: async (issuer: Issuer) => {
      const { headers } = await call('GET', '/auth/sign-in?returnTo=/resources');
      const callback = await issuer.authorise(headers.get('Location')!, 'editor');
      return cookiesFrom((await call('GET', callback, undefined, cookiesFrom(headers))).headers);
    },
  };
}

export type Client = ReturnType<typeof clientOf>;
