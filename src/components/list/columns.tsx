import type { ReactNode } from 'react';
import type { ConnectionSummary } from '#core/api/connections.ts';
import type { ListItem, SortKey } from '#core/api/resources.ts';
import { findKind } from '#src/api/estate.ts';
import { ResourceMenu } from '#src/components/detail/ResourceMenu.tsx';
import { FactValue } from '#src/components/ui/FactValue.tsx';
import { RelativeTime } from '#src/components/ui/RelativeTime.tsx';
import { StatusBadge } from '#src/components/ui/StatusBadge.tsx';
import { costCell, cpuCell, NameCell, nodesCell, Nothing, Reason, withUsage } from './cells.tsx';

export interface Column {
  id: string;
  title: ReactNode;
  /** The least that it needs, in pixels. */
  width: number;
  /** Its share of the room that is left over. */
  grow?: number;
  /** When there is no room for all, the lowest go first. Without one, it always stays. */
  priority?: number;
  sort?: SortKey;
  /** It is aligned to the right, and sorts from the largest. */
  figure?: boolean;
  /** `shown` are the columns that there is room for, at the widths that they got. */
  cell: (resource: ListItem, shown: Column[]) => ReactNode;
}

const MOST_FACTS = 4;

const text = (value: string, title = value): ReactNode => <span title={title}>{value}</span>;

/** Without room for the cluster, a row is a few lines under its name. */
const isNarrow = (shown: Column[]): boolean => !shown.some(({ id }) => id === 'cluster');

/** The width of a column and all after it. */
const roomFrom = (shown: Column[], id: string): number =>
  shown.slice(shown.findIndex((column) => column.id === id)).reduce((sum, { width }) => sum + width, 0);

/** About what the longest of `texts` needs, within bounds. */
function widthFor(texts: string[], least: number, most: number): number {
  const longest = texts.reduce((length, each) => Math.max(length, each.length), 0);
  return Math.min(most, Math.max(least, 7 * longest + 18));
}

interface Context {
  resources: ListItem[];
  connections: ConnectionSummary[];
  /** Every row of the list, also on later pages, is of one kind. */
  oneKind: boolean;
  /** The page's title names that kind. */
  kindIsNamed: boolean;
  onDelete: (resource: ListItem) => void;
}

/** The columns that mean the same in every row, then those of the only kind, where there is just one. */
export function columnsFor({ resources, connections, oneKind, kindIsNamed, onDelete }: Context): Column[] {
  const kindTitle = (resource: ListItem): string => findKind(connections, resource)?.title ?? resource.kind;
  const common: Column[] = [
    {
      id: 'name',
      title: 'Name',
      width: 120,
      grow: 4,
      sort: 'name',
      cell(resource, shown) {
        const { parentTitle = 'Cluster' } = findKind(connections, resource) ?? {};
        const place = [resource.cluster, !kindIsNamed && kindTitle(resource)].filter(Boolean).join(' · ');
        return (
          <>
            <NameCell
              resource={resource}
              beside={parentTitle === 'Cluster' ? undefined : resource.parentName}
              beneath={isNarrow(shown) ? place : undefined}
            />
            {isNarrow(shown) && <Reason resource={resource} room={roomFrom(shown, 'name')} />}
          </>
        );
      },
    },
    {
      id: 'cluster',
      title: 'Cluster',
      // Clusters often differ only in how their names end.
      width: widthFor(
        resources.map(({ cluster }) => cluster),
        96,
        190,
      ),
      grow: 1,
      priority: 9,
      sort: 'cluster',
      cell: ({ cluster, connection }) => text(cluster, `${cluster}, through ${connection}`),
    },
    {
      id: 'kind',
      title: 'Kind',
      width: 130,
      grow: 2,
      priority: 8,
      sort: 'kind',
      cell: (resource) => text(kindTitle(resource)),
    },
    {
      id: 'status',
      title: 'Status',
      width: widthFor(
        resources.map(({ status }) => `${status.label} ...`),
        88,
        140,
      ),
      sort: 'state',
      cell: (resource, shown) => (
        <>
          <StatusBadge status={resource.status} />
          {!isNarrow(shown) && <Reason resource={resource} room={roomFrom(shown, 'status')} />}
        </>
      ),
    },
    {
      id: 'nodes',
      title: 'Nodes',
      width: 80,
      priority: 7,
      sort: 'nodes',
      figure: true,
      cell: (resource) => withUsage(resource, nodesCell),
    },
    {
      id: 'cpu',
      title: 'vCPUs / limit',
      width: 132,
      priority: 6,
      sort: 'cpu',
      figure: true,
      cell: (resource) => withUsage(resource, cpuCell),
    },
    {
      id: 'cost',
      title: 'Cost / mo',
      width: resources.some(({ usage }) => usage?.monthly[1]) ? 128 : 100,
      priority: 5,
      sort: 'cost',
      figure: true,
      cell: (resource) => withUsage(resource, costCell),
    },
    {
      id: 'owner',
      title: 'Owner',
      width: 86,
      // One kind's own columns say more than a column of dashes.
      priority: oneKind && !resources.some(({ owner }) => owner) ? 1 : 4,
      sort: 'owner',
      cell: ({ owner }) =>
        owner ? text(owner.tool, [owner.tool, owner.name].filter(Boolean).join(': ')) : <Nothing />,
    },
  ];
  return [
    ...common.filter(({ id }) => id !== 'kind' || !kindIsNamed),
    ...(oneKind ? factColumns(resources, common) : []),
    {
      id: 'updated',
      title: 'Updated',
      width: 112,
      priority: 0,
      sort: 'updatedAt',
      cell: ({ createdAt, updatedAt = createdAt }) =>
        updatedAt ? <RelativeTime at={updatedAt} /> : <Nothing />,
    },
    {
      id: 'menu',
      title: <span className="ff-visually-hidden">Actions</span>,
      width: 36,
      cell: (resource) => <ResourceMenu resource={resource} inRow onDelete={() => onDelete(resource)} />,
    },
  ];
}

function factColumns(resources: ListItem[], common: Column[]): Column[] {
  const labels = new Set(
    resources.flatMap(({ facts }) => facts.flatMap(({ label, minor }) => (minor ? [] : label))),
  );
  return [...labels]
    .filter((label) => !common.some(({ title }) => title === label))
    .slice(0, MOST_FACTS)
    .map((label) => ({
      id: `fact ${label}`,
      title: label,
      width: widthFor([`${label}.`], 100, 150),
      grow: 3,
      priority: 2,
      cell({ facts }) {
        const fact = facts.find((each) => each.label === label);
        return fact ? <FactValue fact={fact} most={2} /> : <Nothing />;
      },
    }));
}
