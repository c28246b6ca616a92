import { celFunc, type CelFunc, type CelValue } from '@bufbuild/cel';
import ipaddr from 'ipaddr.js';
import { parseRequestUri, type GoUrl } from '../kubernetes/url.ts';
import { BOOL, fail, MAP, opaque, STRING } from './kit.ts';

const PORT = /:(\d*)$/;
/** Stands in for the scheme that `//host/path` lacks. */
const NO_SCHEME = 'x-none';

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

/** The server first checks the text as a request's URI, and then reads it with its fragment. */
const parseUrl = (text: string): GoUrl | undefined =>
  parseRequestUri(text) && parseRequestUri(text.replace(/#.*/, '').replace(/^(?=\/\/[^/])/, `${NO_SCHEME}:`));

const maskedOf = ([address, bits]: Range): Range => {
  const family = address.kind() === 'ipv4' ? ipaddr.IPv4 : ipaddr.IPv6;
  return [family.networkAddressFromCIDR(`${address.toString()}/${bits}`), bits];
};

const covers = ([network, bits]: Range, address: Address): boolean =>
  network.kind() === address.kind() && address.match(network, bits);

const ip = opaque<Address>('ip', String);
const cidr = opaque<Range>('cidr', (range) => range.join('/'));
const url = opaque<GoUrl>('url', (parts) => JSON.stringify(parts));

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
    isGlobalUnicast: (self) =>
      !self.toByteArray().every((byte) => byte === 0) &&
      !['loopback', 'linkLocal', 'multicast', 'broadcast'].includes(self.range()),
  }),

  ...cidr.parsers('isCIDR', parseRange),
  ...cidr.methods({
    ip: ([address]) => ip.wrap(address),
    masked: (self) => cidr.wrap(maskedOf(self)),
    prefixLength: ([, bits]) => BigInt(bits),
    containsIP: (self, other) => covers(self, addressIn(other)),
    containsCIDR: (self, other) => rangeIn(other)[1] >= self[1] && covers(self, rangeIn(other)[0]),
  }),

  celFunc('string', [MAP], STRING, (value) =>
    ip.holds(value) ? String(ip.unwrap(value)) : cidr.unwrap(value).join('/'),
  ),

  ...url.parsers('isURL', parseUrl),
  ...url.methods({
    getScheme: ({ scheme }) => (scheme === NO_SCHEME ? '' : scheme),
    getHost: ({ host }) => host,
    getHostname: ({ host }) => host.replace(PORT, '').replaceAll(/[[\]]/g, ''),
    getPort: ({ host }) => PORT.exec(host)?.[1] ?? '',
    getEscapedPath: ({ path }) => path.replaceAll(/[^%[\]]+/g, (part) => encodeURI(part)),
    getQuery({ query }) {
      const parameters = new URLSearchParams(query);
      return new Map([...parameters.keys()].map((key) => [key, parameters.getAll(key)]));
    },
  }),
];
