import { REFRESH_INTERVAL, useRead } from './queries.ts';

const MOST_COUNTED = 99;

/** How many changes wait for this user: "3" or "99+". Undefined for none. */
export function useWaitingCount(): string | undefined {
  const query = { view: 'waiting', summary: true, limit: MOST_COUNTED };
  const { data } = useRead('changes', query, { refetchInterval: REFRESH_INTERVAL });
  if (!data?.items.length) return undefined;
  return `${data.items.length}${data.nextCursor === null ? '' : '+'}`;
}
