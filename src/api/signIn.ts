import type { Gateway } from './client.ts';
import { ApiError } from './error.ts';

async function post({ url }: Gateway, path: string, body: object): Promise<void> {
  const response = await fetch(`${url}auth/${path}`, {
    method: 'POST',
    headers: { 'Content-Type': 'application/json' },
    body: JSON.stringify(body),
  }).catch(() => Promise.reject(ApiError.unreachable(url)));
  if (!response.ok) throw await ApiError.from(response);
}

/** Exchanges a token for a cookie that scripts cannot read. */
export const signInWithToken = (gateway: Gateway, token: string): Promise<void> =>
  post(gateway, 'token', { token });

export const signOut = (gateway: Gateway): Promise<void> => post(gateway, 'sign-out', {});
