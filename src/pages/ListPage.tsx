import { useMemo, useState, type ReactNode } from 'react';
import { NO_PARENT } from '#core/address.ts';
import type { Resource, ResourcePage } from '#core/api/resources.ts';
import { counted, formatCount } from '#core/form/words.ts';
import { describeUnread, findKind } from '#src/api/estate.ts';
import { itemsOf, useResources } from '#src/api/lists.ts';
import { useConnections, useSession } from '#src/api/queries.ts';
import { useHostEvents } from '#src/app/host.ts';
import { SelectionBar } from '#src/components/bulk/SelectionBar.tsx';
import { tickColumn } from '#src/components/bulk/tickColumn.tsx';
import { useSelection } from '#src/components/bulk/useSelection.ts';
import { DeleteResource } from '#src/components/detail/DeleteResource.tsx';
import { columnsFor } from '#src/components/list/columns.tsx';
import { EmptyList } from '#src/components/list/EmptyList.tsx';
import { fit } from '#src/components/list/fit.ts';
import { Gaps } from '#src/components/list/Gaps.tsx';
import classes from '#src/components/list/List.module.css';
import { GroupChoice, ListFilters } from '#src/components/list/ListFilters.tsx';
import { NewResourceButton } from '#src/components/list/NewResourceButton.tsx';
import { ResourceTable } from '#src/components/list/ResourceTable.tsx';
import { rowsOf } from '#src/components/list/rows.ts';
import { useListView } from '#src/components/list/useListView.ts';
import { ErrorState } from '#src/components/ui/ErrorState.tsx';
import { Freshness } from '#src/components/ui/Freshness.tsx';
import { Loading } from '#src/components/ui/Loading.tsx';
import { PageHeader } from '#src/components/ui/PageHeader.tsx';
import { useWidth } from '#src/components/ui/useWidth.ts';

/** The table's border and its scroll bar. */
const FRAME_WIDTH = 18;

export function ListPage(): ReactNode {
  const [view, changeView] = useListView();
  const { q, sort, group, ...filters } = view;
  const searched = q?.trim() ?? '';
  const matching = { ...filters, search: searched || undefined };
  const list = useResources({ ...matching, sort, group });
  const mayEdit = useSession().data?.role !== 'viewer';
  const page = list.data?.pages[0];
  const resources = useMemo(() => itemsOf(list.data), [list.data]);
  const selection = useSelection(matching, page?.total === resources.length ? resources : undefined);
  const rows = useMemo(() => rowsOf(resources, page?.groups, view.group), [resources, page, view.group]);
  const connections = useConnections().data?.items ?? [];
  const kind = findKind(connections, view);
  const provider = connections.find(({ id }) => id === view.connection)?.providerTitle;
  const [deleting, setDeleting] = useState<Resource>();
  const { ref, width } = useWidth();

  const { embedded } = useHostEvents();
  const { state, cluster, label, connection, parent } = view;
  const filtered = Boolean(
    q ?? state ?? cluster ?? label[0] ?? (!embedded && (connection ?? view.kind ?? parent)),
  );
  const clear = (): void =>
    changeView({
      q: '',
      state: '',
      cluster: '',
      label: [],
      ...(!embedded && { connection: '', kind: '', parent: '' }),
    });
  // Without the filters, nothing else would say that this is one cluster's list.
  const within =
    embedded && parent && parent !== NO_PARENT ? (resources[0]?.parentName ?? parent) : undefined;

  function body(): ReactNode {
    if (!page || width === 0)
      return list.error ? <ErrorState error={list.error} onRetry={list.refetch} /> : <Loading rows={8} />;
    if (page.total === 0) {
      if (list.isPlaceholderData) return <Loading rows={8} />;
      return <EmptyList page={page} view={view} description={kind?.description} onClear={clear} />;
    }
    const kindIsNamed = kind !== undefined;
    const isWhole = !list.hasNextPage && !list.isPlaceholderData;
    const oneKind = (kindIsNamed || isWhole) && resources.every((each) => each.kind === resources[0]?.kind);
    const columns = columnsFor({ resources, connections, oneKind, kindIsNamed, onDelete: setDeleting });
    if (mayEdit) columns.unshift(tickColumn(selection, page.total, connections));
    const canRead = list.hasNextPage && !list.isFetching && !list.isError;
    return (
      <ResourceTable
        view={JSON.stringify(view)}
        rows={rows}
        rowCount={isWhole ? rows.length : searched ? undefined : page.total + (page.groups?.length ?? 0)}
        columns={fit(columns, width - FRAME_WIDTH, view.sort?.replace('-', ''))}
        searched={searched}
        sort={view.sort ?? (searched ? undefined : 'name')}
        onSort={(by) => changeView({ sort: by })}
        onNearEnd={canRead ? () => void list.fetchNextPage() : undefined}
      />
    );
  }

  return (
    <div ref={ref} className={classes.page}>
      <PageHeader
        eyebrow={within && [kind?.parentTitle, within].filter(Boolean).join(' · ')}
        title={kind?.pluralTitle ?? provider ?? 'Resources'}
        badge={
          page && (
            <>
              <p role="status" className="ff-dim">
                {describeCount(page)}
              </p>
              <Freshness at={page.refreshedAt} failed={list.isError} />
            </>
          )
        }
        actions={
          <>
            {!embedded && <GroupChoice view={view} onChange={changeView} />}
            <NewResourceButton place={view} />
          </>
        }
      />
      <ListFilters
        view={view}
        onChange={changeView}
        connections={connections}
        onClear={filtered ? clear : undefined}
      />
      {page && <Gaps page={page} connections={connections} />}
      {page && mayEdit && (
        <SelectionBar
          selection={selection}
          total={page.total}
          searched={searched}
          unread={describeUnread(page)}
        />
      )}
      {body()}
      {deleting && <DeleteResource resource={deleting} onClose={() => setDeleting(undefined)} />}
    </div>
  );
}

function describeCount(page: ResourcePage): string {
  const { total, errors, loading, unranked } = page;
  const count =
    counted(total, 'resource') + (unranked ? `, the last ${formatCount(unranked)} still being read` : '');
  if (errors.length > 0) return `${count}. ${describeUnread(page)}`;
  return loading.length > 0 ? `${count}, still reading ${loading.join(', ')}` : count;
}
