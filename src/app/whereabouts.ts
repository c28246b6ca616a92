import { useMemo } from 'react';
import { useLocation, useMatches } from 'react-router';
import type { Address } from '#core/address.ts';
import { addressPartOf, parseAddressPath } from './address.ts';

export type View =
  | 'overview'
  | 'list'
  | 'detail'
  | 'edit'
  | 'choose'
  | 'create'
  | 'compare'
  | 'activity'
  | 'import'
  | 'signed-in';

export interface Whereabouts {
  /** The id of the route. */
  view: string;
  /** What the page is about: a resource, a place, or a list's filters. */
  subject: Partial<Address>;
}

/** Where the user is, for what surrounds a page: breadcrumbs, the palette, a panel's host. */
export function useWhereabouts(): Whereabouts {
  const view = useMatches().at(-1)?.id ?? '';
  const { pathname, search } = useLocation();
  const filters = view === 'list' || view === 'choose' ? search : undefined;
  return useMemo(() => {
    if (filters === undefined) return { view, subject: parseAddressPath(addressPartOf(pathname)) };
    const query = new URLSearchParams(filters);
    const [connection, kind, parent] = ['connection', 'kind', 'parent'].map(
      (key) => query.get(key) ?? undefined,
    );
    return { view, subject: { connection, kind, parent } };
  }, [view, pathname, filters]);
}
