import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { ClusterSummary } from '#core/api/clusters.ts';
import { counted, formatCount } from '#core/form/words.ts';
import { links } from '#src/app/links.ts';
import { Monthly } from '#src/components/machines/Monthly.tsx';
import { Tile, Tiles } from '#src/components/ui/Tiles.tsx';
import { ClusterCpu, NONE, SpotShare } from './figures.tsx';
import { costNote, isUncounted, limitsNote, nodesNote } from './gaps.ts';

export function ClusterFigures({ cluster }: { cluster: ClusterSummary }): ReactNode {
  const { usage, limits } = cluster;
  const isKnown = !isUncounted(cluster);
  const gap = nodesNote(cluster);
  const isLimited = limits.pools > 0;
  const caption = (text: string | false | undefined): ReactNode => text && <p className="ff-note">{text}</p>;
  return (
    <Tiles>
      <Tile label="Nodes" large note={gap}>
        {isKnown ? formatCount(usage.nodes) : NONE}
        {caption(usage.vcpus > 0 && `${formatCount(usage.vcpus)} vCPU in all.`)}
        {caption(
          usage.unreported > 0 &&
            `Without ${counted(usage.unreported, 'resource')} of kinds that report no nodes.`,
        )}
      </Tile>
      <Tile label={isLimited ? 'vCPU of limit' : 'vCPU'} large note={gap}>
        <ClusterCpu cluster={cluster} />
        {caption(limitsNote(cluster))}
      </Tile>
      <Tile label="Spot" large note={gap}>
        <SpotShare {...usage} />
        {caption(usage.nodes > 0 && `${formatCount(usage.spotNodes)} of ${counted(usage.nodes, 'node')}.`)}
      </Tile>
      <Tile label="A month" large note={costNote(cluster)}>
        <Link to={links.costs({ cluster: cluster.name })}>
          <Monthly cost={usage} />
        </Link>
        {caption(
          usage.monthly.length > 0 &&
            (usage.estimatedNodes > 0
              ? `Prices are estimated for ${counted(usage.estimatedNodes, 'node')}.`
              : 'At list prices.'),
        )}
      </Tile>
    </Tiles>
  );
}
