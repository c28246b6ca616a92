import ipaddr from 'ipaddr.js';

/** A URL's host name without the brackets of an IPv6 address. */
export const unbracketed = (hostname: string): string => hostname.replace(/^\[(.*)\]$/, '$1');

export function isLoopback(hostname: string): boolean {
  const address = unbracketed(hostname);
  return (
    address === 'localhost' || (ipaddr.isValid(address) && ipaddr.process(address).range() === 'loopback')
  );
}
