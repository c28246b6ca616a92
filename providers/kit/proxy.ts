import ipaddr from 'ipaddr.js';
import { ProviderError } from './errors.ts';
import { isLoopback, unbracketed } from './hosts.ts';

type Environment = Record<string, string | undefined>;

const variable = (environment: Environment, name: string): string =>
  (environment[name] || environment[name.toLowerCase()] || '').trim();

export const namesAProxy = (environment: Environment = process.env): boolean =>
  ['HTTPS_PROXY', 'HTTP_PROXY'].some((name) => variable(environment, name) !== '');

/**
 * The proxy for an address, by the rules of kubectl and the vendors' own tools, which are Go's. The libraries for Node
 * do not read ranges in NO_PROXY, and a range is how a cluster's own addresses are usually exempted.
 */
export function proxyFor(address: string | URL, environment: Environment = process.env): URL | undefined {
  const url = new URL(address);
  const name = url.protocol === 'https:' ? 'HTTPS_PROXY' : 'HTTP_PROXY';
  const proxy = variable(environment, name);
  if (proxy === '' || isLoopback(url.hostname)) return undefined;
  const exemptions =
    variable(environment, 'NO_PROXY')
      .toLowerCase()
      .match(/[^\s,]+/g) ?? [];
  if (exemptions.some((entry) => exempts(entry, url))) return undefined;

  const parsed = URL.parse(proxy.includes('://') ? proxy : `http://${proxy}`);
  if (parsed && /^(https?|socks5):$/.test(parsed.protocol)) return parsed;
  // The value is not quoted: it may hold a password.
  throw new ProviderError('unreachable', `${name} is not an http, https or socks5 address.`);
}

function exempts(entry: string, url: URL): boolean {
  if (entry === '*') return true;
  const host = unbracketed(url.hostname);
  if (entry.includes('/')) {
    if (!ipaddr.isValid(host) || !ipaddr.isValidCIDR(entry)) return false;
    const [address, range] = [ipaddr.parse(host), ipaddr.parseCIDR(entry)];
    return address.kind() === range[0].kind() && address.match(range);
  }
  const [, named = entry, port] = /^(\[.*\]|[^:]*):(\d+)$/.exec(entry) ?? [];
  if (port !== undefined && port !== (url.port || (url.protocol === 'https:' ? '443' : '80'))) return false;
  const name = unbracketed(named).replace(/^\*\./, '.');
  if (ipaddr.isValid(host))
    return ipaddr.isValid(name) && ipaddr.parse(name).toString() === ipaddr.parse(host).toString();
  return name.startsWith('.') ? host.endsWith(name) : host === name || host.endsWith(`.${name}`);
}
