import { celFunc, type CelFunc, type CelValue } from '@bufbuild/cel';
import ipaddr from 'ipaddr.js';
import { BOOL, fail, opaque, STRING } from './kit.ts';

type Address = ipaddr.IPv4 | ipaddr.IPv6;
type Range = [address: Address, bits: number];

/** Kubernetes refuses leading zeros, zones and IPv4 addresses mapped into IPv6. */
function parseAddress(text: string): Address | undefined {
  if (ipaddr.IPv4.isValidFourPartDecimal(text)) return ipaddr.IPv4.parse(text);
  const address = !text.includes('%') && ipaddr.IPv6.isValid(text) ? ipaddr.IPv6.parse(text) : undefined;
  return address?.isIPv4MappedAddress() ? undefined : address;
}

function parseRange(text: string): Range | undefined {
  const [, host = '', bits] = /^([^/]+)\/(0|[1-9]\d{0,2})$/.exec(text) ?? [];
  const address = parseAddress(host);
  return address && Number(bits) <= address.toByteArray().length * 8 ? [address, Number(bits)] : undefined;
}

/** Under a scheme that it does not know, the parser keeps a default port and adds no slash, as Go's does. */
const SCHEME_PREFIX = 'x-';

/** An absolute URL, or a path from the root. */
function parseUrl(text: string): URL | undefined {
  if (!/^(?:\/|[a-z][a-z\d+.-]*:)/i.test(text)) return undefined;
  const marked = SCHEME_PREFIX + (text.startsWith('/') ? `://${text}` : text);
  return URL.canParse(marked) ? new URL(marked) : undefined;
}

const covers = ([network, bits]: Range, address: Address): boolean =>
  network.kind() === address.kind() && address.match(network, bits);

const ip = opaque<Address>('ip', String);
const cidr = opaque<Range>('cidr', (range) => range.join('/'));
const url = opaque<URL>('url', String);

const addressIn = (value: CelValue | undefined): Address =>
  typeof value === 'string' ? (parseAddress(value) ?? fail('not an address')) : ip.unwrap(value);
const rangeIn = (value: CelValue | undefined): Range =>
  typeof value === 'string' ? (parseRange(value) ?? fail('not an address range')) : cidr.unwrap(value);

export const networkFunctions: CelFunc[] = [
  ...ip.parsers('isIP', parseAddress),
  celFunc('ip.isCanonical', [STRING], BOOL, (text) => addressIn(text).toString() === text),
  ...ip.methods({
    family: (self) => (self.kind() === 'ipv4' ? 4n : 6n),
    isUnspecified: (self) => self.toByteArray().every((byte) => byte === 0),
    isLoopback: (self) => self.range() === 'loopback',
    isLinkLocalUnicast: (self) => self.range() === 'linkLocal',
  }),

  ...cidr.parsers('isCIDR', parseRange),
  ...cidr.methods({
    ip: ([address]) => ip.wrap(address),
    prefixLength: ([, bits]) => BigInt(bits),
    containsIP: (self, other) => covers(self, addressIn(other)),
    containsCIDR: (self, other) => rangeIn(other)[1] >= self[1] && covers(self, rangeIn(other)[0]),
  }),

  ...url.parsers('isURL', parseUrl),
  ...url.methods({
    getScheme: ({ protocol }) => protocol.slice(SCHEME_PREFIX.length, -1),
    getHost: ({ host }) => host,
    getHostname: ({ hostname }) => hostname.replaceAll(/[[\]]/g, ''),
    getPort: ({ port }) => port,
    getEscapedPath: ({ pathname }) => pathname,
    getQuery: ({ searchParams }) =>
      new Map([...searchParams.keys()].map((key) => [key, searchParams.getAll(key)])),
  }),
];
