import { Checkbox } from '@mantine/core';
import type { ConnectionSummary } from '#core/api/connections.ts';
import { counted } from '#core/form/words.ts';
import { findKind, nameInCluster } from '#src/api/estate.ts';
import type { Column } from '#src/components/list/columns.tsx';
import type { Selection } from './useSelection.ts';

/** The list's first column. `total` is how many resources match. */
export function tickColumn(selection: Selection, total: number, connections: ConnectionSummary[]): Column {
  const { length } = selection.resources;
  return {
    id: 'tick',
    width: 38,
    title: (
      <Checkbox
        size="xs"
        aria-label={`Select all ${counted(total, 'resource')}`}
        checked={length >= total}
        indeterminate={length > 0 && length < total}
        onChange={() => (length > 0 ? selection.clear() : selection.takeAll())}
      />
    ),
    cell: (resource) => (
      <Checkbox
        size="xs"
        aria-label={`Select ${nameInCluster(resource)} (${findKind(connections, resource)?.title ?? resource.kind})`}
        checked={selection.has(resource)}
        onChange={() => selection.toggle(resource)}
      />
    ),
  };
}
