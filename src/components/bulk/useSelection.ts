import { useMutation } from '@tanstack/react-query';
import { useMemo, useState } from 'react';
import { addressPath } from '#core/address.ts';
import type { ListItem } from '#core/api/resources.ts';
import { MOST_ITEMS } from '#core/bulk/limits.ts';
import { formatCount } from '#core/form/words.ts';
import type { QueryParameters } from '#src/api/client.ts';
import { useGateway } from '#src/api/context.ts';
import { messageOf } from '#src/api/error.ts';
import { useToast } from '#src/app/toasts.tsx';

export interface Selection {
  resources: ListItem[];
  has: (resource: ListItem) => boolean;
  toggle: (resource: ListItem) => void;
  /** Takes all that match, also on pages that have not been read. */
  takeAll: () => void;
  isTakingAll: boolean;
  clear: () => void;
}

const NONE: ReadonlyMap<string, ListItem> = new Map();

const tooMany = (total: number): string =>
  `${formatCount(total)} resources match, and a change takes at most ${formatCount(MOST_ITEMS)}. Narrow the list first.`;

/**
 * The ticked rows of a list. Other filters start afresh, so that no row is edited unseen. For the same reason a tick
 * does not count while `wholeList`, given once every page has been read, lacks its row.
 */
export function useSelection(filters: QueryParameters, wholeList?: ListItem[]): Selection {
  const gateway = useGateway();
  const toast = useToast();
  const view = JSON.stringify(filters);
  const [state, setState] = useState({ view, ticked: NONE });
  if (state.view !== view) setState({ view, ticked: NONE });
  const { ticked } = state;
  const listed = useMemo(() => wholeList && new Set(wholeList.map(addressPath)), [wholeList]);

  const all = useMutation({
    mutationFn: (query: QueryParameters) =>
      gateway.request('GET', 'resources', { query: { ...query, limit: MOST_ITEMS } }),
    onSuccess({ items, total }, query) {
      if (total > items.length) return toast(tooMany(total), 'danger');
      const taken = new Map(items.map((item) => [addressPath(item), item]));
      setState((now) => (now.view === JSON.stringify(query) ? { ...now, ticked: taken } : now));
    },
    onError: (error) => toast(messageOf(error), 'danger'),
  });

  return {
    resources: [...ticked.values()].filter((item) => listed?.has(addressPath(item)) ?? true),
    has: (resource) => ticked.has(addressPath(resource)),
    toggle(resource) {
      const next = new Map(ticked);
      if (!next.delete(addressPath(resource))) next.set(addressPath(resource), resource);
      setState({ view, ticked: next });
    },
    takeAll: () => all.mutate(filters),
    isTakingAll: all.isPending,
    clear: () => setState({ view, ticked: NONE }),
  };
}
