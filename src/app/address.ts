import { useMemo } from 'react';
import { useLocation } from 'react-router';
import type { Address, Place } from '#core/address.ts';
import type { Pointer } from '#core/pointer.ts';

function decode(segment: string): string {
  try {
    return decodeURIComponent(segment);
  } catch {
    // A lone % typed by hand stands for itself.
    return segment;
  }
}

/** The field that a URL's `#/limits/cpu` names. */
export function pointerIn(hash: string): Pointer | undefined {
  const pointer = decode(hash.slice(1));
  return pointer.startsWith('/') ? pointer : undefined;
}

/** The inverse of `addressPath`: as much of an address as the path gives. */
export function parseAddressPath(path: string): Partial<Address> {
  const [connection, kind, parent, id] = path.split('/').filter(Boolean).map(decode);
  return { connection, kind, parent, id };
}

export function wholeAddress({ connection, kind, parent, id }: Partial<Address>): Address | undefined {
  return connection && kind && parent && id ? { connection, kind, parent, id } : undefined;
}

/** A whole address, or undefined when the path is shorter. */
export function parseAddress(path: string): Address | undefined {
  return wholeAddress(parseAddressPath(path));
}

/** What follows `/resources/` or `/new/`. The router's own params cannot tell `%2F` from `%252F`. */
export const addressPartOf = (pathname: string): string => pathname.split('/').slice(2, 6).join('/');

/** The resource that the page is about. It keeps its identity while the path does. */
export function useAddress(): Address {
  const path = addressPartOf(useLocation().pathname);
  const address = useMemo(() => parseAddress(path), [path]);
  if (!address) throw new Error(`"${path}" is not the address of a resource.`);
  return address;
}

/** The place that a `/new/…` page creates in. */
export function usePlace(): Place {
  const path = addressPartOf(useLocation().pathname);
  return useMemo(() => {
    const { connection = '', kind = '', parent = '' } = parseAddressPath(path);
    return { connection, kind, parent };
  }, [path]);
}
