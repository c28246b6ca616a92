// What can be learnt about a token without writing.
import { z } from 'zod';
import { exchange } from '#providers/kit/exchange.ts';
import { urlOf } from '#providers/kit/http.ts';
import { outgoingFetch } from '#providers/kit/network.ts';
import type { GitHostConfig } from '#server/base/config/git.ts';
import { giteaCalls } from './gitea.ts';
import { githubAddresses, githubCalls } from './github.ts';
import { gitlabCalls } from './gitlab.ts';
import type { HostOptions } from './host.ts';

const TIMEOUT_MS = 20_000;

/** For each host, a read that needs no repository and no further scope, and that a bad token fails. */
const GREETINGS: Record<GitHostConfig['host'], (options: HostOptions) => Promise<unknown>> = {
  gitea: (options) =>
    giteaCalls(options).get(z.object({ ok: z.boolean() }), ['repos', 'search'], { limit: '1' }),
  github: (options) =>
    githubCalls(options).get(z.object({ verifiable_password_authentication: z.boolean() }), ['meta']),
  gitlab: (options) =>
    gitlabCalls(options).get(z.array(z.unknown()), ['projects'], { membership: 'true', per_page: '1' }),
};

/** Rejects with a `ProviderError` unless the host accepts the token. */
export async function tryToken({ host, url, token }: GitHostConfig): Promise<void> {
  await GREETINGS[host]({ url, token });
}

/**
 * Asks what `git push` asks before it sends anything. The API's `permissions.push` would not do: it is the user's
 * right, and stays true for a token that may only read. Undefined when the answer says neither.
 */
export async function mayPush(
  { host, url, token }: GitHostConfig,
  repository: string,
): Promise<boolean | undefined> {
  const site = host === 'github' ? githubAddresses(url).site : url;
  const user = host === 'github' ? 'x-access-token' : 'oauth2';
  const { status, headers } = await exchange({
    service: 'the Git host',
    network: outgoingFetch,
    method: 'GET',
    url: urlOf(site, `${repository}.git/info/refs`.split('/'), { service: 'git-receive-pack' }),
    headers: { Authorization: `Basic ${Buffer.from(`${user}:${token.trim()}`).toString('base64')}` },
    body: undefined,
    timeoutMs: TIMEOUT_MS,
    safe: true,
  });
  if (status === 401 || status === 403) return false;
  const isAdvertisement = headers.get('Content-Type')?.startsWith('application/x-git-receive-pack');
  return status === 200 && isAdvertisement ? true : undefined;
}
