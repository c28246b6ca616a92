import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { addressPath } from '#core/address.ts';
import type { ClusterResource } from '#core/api/clusters.ts';
import { formatCount } from '#core/form/words.ts';
import { links } from '#src/app/links.ts';
import { Monthly } from '#src/components/machines/Monthly.tsx';
import { StatusBadge } from '#src/components/ui/StatusBadge.tsx';
import { Table } from '#src/components/ui/Table.tsx';
import classes from './Clusters.module.css';
import { CpuUse, NONE, SpotShare } from './figures.tsx';

const COLUMNS = ['Pool', 'Status', 'Nodes', 'vCPU of limit', 'Spot', 'A month', 'Managed by'];

export function PoolTable({ pools }: { pools: ClusterResource[] }): ReactNode {
  return (
    <div className={classes.table}>
      <Table label="Pools" columns={COLUMNS}>
        {pools.map((pool) => (
          <tr key={addressPath(pool)}>
            <th scope="row">
              <Link to={links.detail(pool)}>{pool.name}</Link>
              <small>{pool.kindTitle}</small>
            </th>
            <td>
              <StatusBadge status={pool.status} />
            </td>
            <Figures usage={pool.usage} />
            <td>{pool.owner?.tool ?? NONE}</td>
          </tr>
        ))}
      </Table>
    </div>
  );
}

function Figures({ usage }: Pick<ClusterResource, 'usage'>): ReactNode {
  const read = usage?.unavailable === undefined ? usage : undefined;
  const why = !usage ? 'Reading…' : usage.unreported ? 'Not reported' : 'Not read';
  return (
    <>
      <td>
        {read ? (
          <>
            {formatCount(read.nodes)}
            {read.nodeLimit !== undefined && (
              <span className="ff-dim"> of {formatCount(read.nodeLimit)}</span>
            )}
          </>
        ) : (
          <span className="ff-dim" title={usage?.unavailable}>
            {why}
          </span>
        )}
      </td>
      <td>{read ? <CpuUse {...read} /> : NONE}</td>
      <td>{read ? <SpotShare {...read} /> : NONE}</td>
      <td>
        {read ? <Monthly cost={read} /> : NONE}
        {read && read.monthly.length > 0 && read.unpricedNodes > 0 && (
          <small data-tone="warning">{formatCount(read.unpricedNodes)} not priced</small>
        )}
      </td>
    </>
  );
}
