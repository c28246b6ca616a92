import type { GitHostConfig } from '#server/base/config/git.ts';
import { githubAddresses } from './github.ts';

/** `git@host:path` is short for `ssh://git@host/path`. */
function parsed(address: string): URL | undefined {
  const full = address.includes('://') ? address : `ssh://${address.replace(':', '/')}`;
  return URL.canParse(full) ? new URL(full) : undefined;
}

/** The name of the repository that a clone address leads to, if that is at this host. */
export function repositoryAt({ host, url }: GitHostConfig, address: string): string | undefined {
  const [site, clone] = [new URL(host === 'github' ? githubAddresses(url).site : url), parsed(address)];
  if (!clone) return undefined;
  const isSsh = clone.protocol === 'ssh:';
  const prefix = isSsh ? '/' : site.pathname.replace(/\/*$/, '/');
  const isHere = isSsh ? clone.hostname.toLowerCase() === site.hostname : clone.host === site.host;
  if (!isHere || !clone.pathname.startsWith(prefix)) return undefined;
  const name = clone.pathname.slice(prefix.length).replace(/(?:\.git)?\/*$/, '');
  // A longer path would reach other routes of the host's API.
  return (host === 'gitlab' ? /^[\w.-]+(?:\/[\w.-]+)+$/ : /^[\w.-]+\/[\w.-]+$/).test(name) ? name : undefined;
}

/** A clone address as it may be shown: people put tokens in them. */
export function withoutCredentials(address: string): string {
  const url = parsed(address);
  return url ? `${url.host}${url.pathname.replace(/(?:\.git)?\/*$/, '')}` : 'an address that cannot be read';
}
