import { Stack } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import { Link } from 'react-router';
import type { ConnectionSummary } from '#core/api/connections.ts';
import { formatCount } from '#core/form/words.ts';
import { countOf } from '#src/api/estate.ts';
import { useConnections } from '#src/api/queries.ts';
import { links } from '#src/app/links.ts';
import { Badge } from '#src/components/ui/Badge.tsx';
import { EmptyState } from '#src/components/ui/EmptyState.tsx';
import { ErrorState } from '#src/components/ui/ErrorState.tsx';
import { FilterBar, SearchFilter } from '#src/components/ui/Filters.tsx';
import { HEALTH, UNHEALTHY } from '#src/components/ui/health.ts';
import { Loading } from '#src/components/ui/Loading.tsx';
import { Table } from '#src/components/ui/Table.tsx';

const rankOf = ({ health: { state } }: ConnectionSummary): number =>
  state === 'ok' ? UNHEALTHY.length : UNHEALTHY.indexOf(state);

function Row({ id, providerTitle, health, kinds, sandbox, readOnly }: ConnectionSummary): ReactNode {
  const { label, tone } = HEALTH[health.state];
  const count = countOf(kinds);
  const doubt = health.state === 'down' ? ', from before' : ' so far';
  return (
    <tr>
      <th scope="row">
        <Link className="ff-link" to={links.list({ connection: id })}>
          {id}
        </Link>
        <p className="ff-dim">
          {[providerTitle, sandbox && 'sandbox', readOnly && 'read-only'].filter(Boolean).join(' · ')}
        </p>
      </th>
      <td>
        <Badge tone={tone}>{label}</Badge>
        {health.message && <p className="ff-dim">{health.message}</p>}
      </td>
      <td>
        {health.state === 'ok' ? formatCount(count) : count > 0 ? formatCount(count) + doubt : 'Unknown'}
      </td>
    </tr>
  );
}

/** Every connection, those in trouble first. */
export function ConnectionTable(): ReactNode {
  const { data, error, refetch } = useConnections();
  const [search, setSearch] = useState('');
  if (!data) return error ? <ErrorState error={error} onRetry={refetch} /> : <Loading />;
  const shown = data.items
    .filter(({ id, providerTitle }) => `${id} ${providerTitle}`.toLowerCase().includes(search.toLowerCase()))
    .toSorted((a, b) => rankOf(a) - rankOf(b));
  return (
    <Stack gap={12}>
      <FilterBar>
        <SearchFilter label="Search connections" value={search} onChange={setSearch} />
      </FilterBar>
      {shown.length === 0 ? (
        <EmptyState title="No connection found" />
      ) : (
        <Table label="Connections" columns={['Connection', 'Health', 'Resources']}>
          {shown.map((connection) => (
            <Row key={connection.id} {...connection} />
          ))}
        </Table>
      )}
    </Stack>
  );
}
