import type { HistoryPage } from '#core/api/history.ts';
import type { QueryParameters } from './client.ts';
import { usePages, type Paged } from './lists.ts';

/** History at `path`: the estate's, or one resource's. */
export function useHistory(path: string, filters: QueryParameters = {}): Paged<HistoryPage> {
  return usePages<HistoryPage>(path, { limit: 50, ...filters }, ({ items }) =>
    items.some(({ outcome }) => outcome === 'pending'),
  );
}
