/** Where a resource lives. `parent` is a cluster or namespace, or `-` for a kind that has none. */
export interface Address {
  connection: string;
  kind: string;
  parent: string;
  id: string;
}

/** Where a new resource would go. */
export type Place = Omit<Address, 'id'>;

export const NO_PARENT = '-';

/** Percent-encoded segments of a path. The mark lets the compiler tell which route a path is for. */
export type Segments = string & { readonly encoded: true };

export const segments = (...parts: string[]): Segments => parts.map(encodeURIComponent).join('/') as Segments;

/** `connection/kind/parent/id`, as far as it is given. */
export function addressPath({ connection, kind, parent, id }: Partial<Address>): Segments {
  return segments(...[connection, kind, parent, id].filter((segment) => segment !== undefined));
}

/** The reverse of `addressPath`. Undefined for an empty segment, a broken escape or half a character. */
export function parseAddressPath(path: string): Partial<Address> | undefined {
  const parts = path.split('/');
  if (parts.length > 4 || parts.includes('') || /\p{Surrogate}/u.test(path)) return undefined;
  try {
    const [connection, kind, parent, id] = parts.map(decodeURIComponent);
    return { connection, kind, parent, id };
  } catch {
    return undefined;
  }
}
