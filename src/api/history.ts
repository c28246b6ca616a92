import type { ApiPath } from '#core/api/endpoints.ts';
import type { HistoryPage } from '#core/api/history.ts';
import type { QueryParameters } from './client.ts';
import { usePages, type Paged } from './lists.ts';

/** History at `path`: the estate's, or one resource's. */
export function useHistory(
  path: ApiPath<'GET', HistoryPage>,
  filters: QueryParameters = {},
): Paged<HistoryPage> {
  return usePages(path, { limit: 50, ...filters }, ({ items }) =>
    items.some(({ outcome }) => outcome === 'pending'),
  );
}
