import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { ClusterSummary } from '#core/api/clusters.ts';
import { formatCount } from '#core/form/words.ts';
import { links } from '#src/app/links.ts';
import { Monthly } from '#src/components/machines/Monthly.tsx';
import { Badge } from '#src/components/ui/Badge.tsx';
import { Table } from '#src/components/ui/Table.tsx';
import classes from './Clusters.module.css';
import { ClusterCpu, NONE, SpotShare } from './figures.tsx';
import { costNote, isUncounted, limitsNote, nodesNote, unreadNote } from './gaps.ts';
import { Labels } from './Labels.tsx';

const COLUMNS = ['Cluster', 'Status', 'Nodes', 'vCPU of limit', 'Spot', 'A month', 'Labels'];

export function ClusterTable({
  clusters,
  withLabel,
}: {
  clusters: ClusterSummary[];
  withLabel: (label: string) => string;
}): ReactNode {
  return (
    <div className={classes.table}>
      <Table label="Clusters" columns={COLUMNS}>
        {clusters.map((cluster) => (
          <tr key={cluster.name}>
            <th scope="row">
              <Link to={links.cluster(cluster.name)}>{cluster.name}</Link>
              <small>
                {[...new Set(cluster.members.map(({ providerTitle }) => providerTitle))].join(', ')}
              </small>
            </th>
            <td>
              <Health cluster={cluster} />
            </td>
            <Figures cluster={cluster} />
            <td>
              <Labels labels={cluster.labels} linkTo={withLabel} />
            </td>
          </tr>
        ))}
      </Table>
    </div>
  );
}

function Figures({ cluster }: { cluster: ClusterSummary }): ReactNode {
  const { usage, limits } = cluster;
  const isKnown = !isUncounted(cluster);
  const gap = nodesNote(cluster);
  return (
    <>
      <td>
        {isKnown ? formatCount(usage.nodes) : NONE}
        {gap && (
          <small data-tone="warning" title={gap}>
            {isKnown ? 'at least' : 'not read'}
          </small>
        )}
      </td>
      <td>
        <ClusterCpu cluster={cluster} />
        {isKnown && limits.poolsWithout > 0 && (
          <small title={limitsNote(cluster)}>
            {limits.pools > 0
              ? `in ${limits.pools} of ${limits.pools + limits.poolsWithout} pools`
              : 'no CPU limit'}
          </small>
        )}
      </td>
      <td>
        <SpotShare {...usage} />
      </td>
      <td>
        <Monthly cost={usage} />
        {usage.monthly.length > 0 && costNote(cluster) && (
          <small data-tone="warning" title={costNote(cluster)}>
            at least
          </small>
        )}
      </td>
    </>
  );
}

/** The worst that is known. "Ready" is said only of a cluster that was read in full. */
export function Health({ cluster }: { cluster: ClusterSummary }): ReactNode {
  const { failing = 0, pending = 0, deleting = 0, ready = 0 } = cluster.states;
  if (failing > 0) return <Badge tone="danger">{formatCount(failing)} failing</Badge>;
  if (cluster.errors.length > 0) return <Badge tone="warning">Not read</Badge>;
  if (unreadNote(cluster)) return <Badge>Loading</Badge>;
  if (pending + deleting > 0) return <Badge tone="info">{formatCount(pending + deleting)} changing</Badge>;
  if (cluster.resources === 0) return <Badge>Empty</Badge>;
  return (
    <Badge tone={ready > 0 ? 'success' : 'neutral'}>
      {ready === cluster.resources ? 'Ready' : `${ready} of ${cluster.resources} ready`}
    </Badge>
  );
}
