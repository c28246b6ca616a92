import type { ReactNode } from 'react';
import type { ClusterSummary } from '#core/api/clusters.ts';
import type { Running } from '#core/api/usage.ts';
import { formatCount } from '#core/form/words.ts';
import { LimitBar } from '#src/components/nodes/LimitBar.tsx';
import classes from './Clusters.module.css';
import { isUncounted } from './gaps.ts';

export const NONE = <span className="ff-dim">–</span>;

interface CpuProps {
  nodes: number;
  vcpus: number;
  vcpuLimit?: number;
}

export function CpuUse({ nodes, vcpus, vcpuLimit }: CpuProps): ReactNode {
  // Nodes that run have some CPU, so their sizes were not reported.
  if (nodes > 0 && vcpus === 0) return <span className="ff-dim">Unknown</span>;
  if (vcpuLimit === undefined) return formatCount(vcpus);
  return (
    <div className={classes.cpu}>
      <span>
        {formatCount(vcpus)} <span className="ff-dim">of {formatCount(vcpuLimit)}</span>
      </span>
      <LimitBar used={vcpus} limit={vcpuLimit} size={4} />
    </div>
  );
}

/** Of the pools that have a limit, where any has one. */
export function ClusterCpu({ cluster }: { cluster: ClusterSummary }): ReactNode {
  const { usage, limits } = cluster;
  if (isUncounted(cluster)) return NONE;
  return <CpuUse {...(limits.pools > 0 ? limits : usage)} />;
}

export function SpotShare({ nodes, spotNodes }: Pick<Running, 'nodes' | 'spotNodes'>): ReactNode {
  if (nodes === 0) return NONE;
  const percent = Math.round((100 * spotNodes) / nodes);
  // Rounding must not say "none" or "all" of a mix.
  return `${spotNodes > 0 && spotNodes < nodes ? Math.min(99, Math.max(1, percent)) : percent}%`;
}
