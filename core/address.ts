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

/** `connection/kind/parent/id`, as far as it is given, each segment percent-encoded. */
export function addressPath({ connection, kind, parent, id }: Partial<Address>): string {
  return [connection, kind, parent, id]
    .filter((segment) => segment !== undefined)
    .map(encodeURIComponent)
    .join('/');
}
