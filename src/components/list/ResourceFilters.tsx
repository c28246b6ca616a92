import type { ReactNode } from 'react';
import type { ConnectionSummary } from '#core/api/connections.ts';
import { findKind, kindsIn } from '#src/api/estate.ts';
import { kindPath, useRead } from '#src/api/queries.ts';
import { SelectFilter } from '#src/components/ui/Filters.tsx';

type Scope = Partial<Record<'connection' | 'kind' | 'parent', string>>;

interface Props {
  connections: ConnectionSummary[];
  scope: Scope;
  onChange: (changes: Scope) => void;
}

/** Connection and kind. Choosing either clears the filters that depend on it. */
export function KindFilters({ connections, scope, onChange }: Props): ReactNode {
  return (
    <>
      <SelectFilter
        label="Connection"
        any="All connections"
        options={connections.map(({ id }) => ({ value: id, label: id }))}
        value={scope.connection}
        onChange={(connection) => onChange({ connection, kind: '', parent: '' })}
      />
      <SelectFilter
        label="Kind"
        any="All kinds"
        options={kindsIn(connections, scope.connection).map(({ id, title }) => ({ value: id, label: title }))}
        value={scope.kind}
        onChange={(kind) => onChange({ kind, parent: '' })}
      />
    </>
  );
}

/** A namespace or the like, once a kind of one connection is chosen. Clusters have a filter of their own. */
export function ParentFilter({ connections, scope, onChange }: Props): ReactNode {
  const { connection = '', kind = '', parent } = scope;
  const title = connection ? findKind(connections, scope)?.parentTitle : undefined;
  const parents = useRead(`${kindPath({ connection, kind })}/parents`, {}, { enabled: title !== undefined });
  const noun = title === 'Cluster' ? undefined : title;
  if (!noun && !parent) return null;
  return (
    <SelectFilter
      label={noun ?? 'Parent'}
      any={`Any ${noun?.toLowerCase() ?? 'parent'}`}
      options={parents.data?.items.map(({ id, name }) => ({ value: id, label: name })) ?? []}
      value={parent}
      onChange={(id) => onChange({ parent: id })}
    />
  );
}
