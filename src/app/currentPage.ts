import { useMemo } from 'react';
import { useLocation, useMatches } from 'react-router';
import type { Address } from '#core/address.ts';
import { addressPartOf, parseAddressPath } from './address.ts';

export type View =
  | 'overview'
  | 'clusters'
  | 'cluster'
  | 'list'
  | 'detail'
  | 'edit'
  | 'choose'
  | 'create'
  | 'compare'
  | 'changes'
  | 'change'
  | 'costs'
  | 'activity'
  | 'import'
  | 'signed-in';

export interface CurrentPage {
  /** The id of the route. */
  view: string;
  /** What the page is about: a resource, a place, or a list's filters. */
  subject: Partial<Address>;
  /** The cluster that the page's address names. */
  cluster?: string;
  /** Likewise the id of a change. */
  change?: string;
}

/** Where the user is, for what surrounds a page: breadcrumbs, the palette, a panel's host. */
export function useCurrentPage(): CurrentPage {
  const view = useMatches().at(-1)?.id ?? '';
  const { pathname, search } = useLocation();
  const filters = view === 'list' || view === 'choose' ? search : undefined;
  return useMemo(() => {
    const subject = parseAddressPath(addressPartOf(pathname));
    // A cluster's name or a change's id stands where a resource's connection does.
    if (view === 'cluster') return { view, subject: {}, cluster: subject.connection };
    if (view === 'change') return { view, subject: {}, change: subject.connection };
    if (filters === undefined) return { view, subject };
    const query = new URLSearchParams(filters);
    const [connection, kind, parent, cluster] = ['connection', 'kind', 'parent', 'cluster'].map(
      (key) => query.get(key) ?? undefined,
    );
    return { view, subject: { connection, kind, parent }, cluster };
  }, [view, pathname, filters]);
}
