import { useVirtualizer } from '@tanstack/react-virtual';
import { ArrowDown, ArrowUp } from 'lucide-react';
import { useEffect, useRef, type ReactNode } from 'react';
import { addressPath } from '#core/address.ts';
import type { ConnectionSummary } from '#core/api/connections.ts';
import type { Resource, SortKey } from '#core/api/resources.ts';
import { findKind } from '#src/api/estate.ts';
import table from '#src/components/ui/table.module.css';
import { ResourceRow } from './ResourceRow.tsx';
import classes from './ResourceTable.module.css';

const ROW_HEIGHT = 58;
/** The next page is asked for this many rows before it is needed. */
const LOOK_AHEAD = 50;
const MOST_FACT_COLUMNS = 4;

interface Props {
  resources: Resource[];
  total: number;
  connections: ConnectionSummary[];
  sort: string;
  onSort: (sort: string) => void;
  onDelete: (resource: Resource) => void;
  /** Given while there is another page to read. */
  onNearEnd?: () => void;
}

/** Resources of one kind share their facts, so each can have a column. A mixed list has none. */
function factColumnsOf(resources: Resource[]): string[] {
  if (resources.some(({ kind }) => kind !== resources[0]?.kind)) return [];
  const labels = resources.flatMap(({ facts }) =>
    facts.filter(({ minor }) => !minor).map(({ label }) => label),
  );
  return [...new Set(labels)].slice(0, MOST_FACT_COLUMNS);
}

export function ResourceTable({
  resources,
  total,
  connections,
  sort,
  onSort,
  onDelete,
  onNearEnd,
}: Props): ReactNode {
  const scroller = useRef<HTMLDivElement>(null);
  // oxlint-disable-next-line react/incompatible-library -- nothing of it is passed on or memoised
  const virtualizer = useVirtualizer({
    count: resources.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 20,
  });
  const rows = virtualizer.getVirtualItems();
  const first = rows[0]?.index ?? 0;
  const end = first + rows.length;
  const nearEnd = end + LOOK_AHEAD >= resources.length;
  useEffect(() => {
    if (nearEnd) onNearEnd?.();
  }, [nearEnd, onNearEnd]);

  const factColumns = factColumnsOf(resources);
  const sorting = { sort, onSort };
  return (
    <div ref={scroller} className={`${table.frame} ${classes.scroller}`}>
      <table className={`${table.table} ${classes.table}`} aria-label="Resources" aria-rowcount={total + 1}>
        <thead>
          <tr aria-rowindex={1}>
            <SortHead label="Name" by="name" className={classes.name} {...sorting} />
            <SortHead label="Status" by="state" className={classes.status} {...sorting} />
            <SortHead label="Location" by="parent" className={classes.place} {...sorting} />
            {(factColumns.length > 0 ? factColumns : ['Summary']).map((label) => (
              <th key={label} className={`ff-truncate ${classes.fact}`} title={label}>
                {label}
              </th>
            ))}
            <SortHead label="Updated" by="updatedAt" className={classes.updated} {...sorting} />
            <th className={classes.menu}>
              <span className="ff-visually-hidden">Actions</span>
            </th>
          </tr>
        </thead>
        <tbody>
          {first > 0 && <tr aria-hidden style={{ height: first * ROW_HEIGHT }} />}
          {resources.slice(first, end).map((resource, offset) => (
            <ResourceRow
              key={addressPath(resource)}
              resource={resource}
              kindTitle={findKind(connections, resource)?.title ?? resource.kind}
              factColumns={factColumns}
              rowIndex={first + offset + 2}
              onDelete={onDelete}
            />
          ))}
          {end < resources.length && (
            <tr aria-hidden style={{ height: (resources.length - end) * ROW_HEIGHT }} />
          )}
        </tbody>
      </table>
    </div>
  );
}

interface SortHeadProps extends Pick<Props, 'sort' | 'onSort'> {
  label: string;
  by: SortKey;
  className?: string;
}

function SortHead({ label, by, className, sort, onSort }: SortHeadProps): ReactNode {
  const ascending = sort === by;
  const descending = sort === `-${by}`;
  return (
    <th className={className} aria-sort={ascending ? 'ascending' : descending ? 'descending' : undefined}>
      <button type="button" className={classes.sort} onClick={() => onSort(ascending ? `-${by}` : by)}>
        {label}
        {descending ? <ArrowDown size={12} /> : <ArrowUp size={12} />}
      </button>
    </th>
  );
}
