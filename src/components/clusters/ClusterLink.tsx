import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { useHostEvents } from '#src/app/host.ts';
import { links } from '#src/app/links.ts';

/** A panel has no page for a cluster, so there it is only the name. */
export function ClusterLink({ name }: { name: string }): ReactNode {
  if (useHostEvents().embedded) return name;
  return (
    <Link className="ff-link" to={links.cluster(name)}>
      {name}
    </Link>
  );
}

/** A page's eyebrow: "NodePool in shop-eu". The name keeps its own case. */
export function InCluster({
  what,
  cluster,
}: {
  what: string | undefined;
  cluster: string | undefined;
}): ReactNode {
  if (cluster === undefined) return what;
  return (
    <>
      {what} in{' '}
      <span className="ff-name">
        <ClusterLink name={cluster} />
      </span>
    </>
  );
}
