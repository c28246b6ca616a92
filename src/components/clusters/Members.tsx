import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { NO_PARENT } from '#core/address.ts';
import type { ClusterMember, ClusterSummary } from '#core/api/clusters.ts';
import { links } from '#src/app/links.ts';

const JOINS = {
  configuration: 'Listed in the configuration.',
  identifier: 'Joined by the identifiers that the providers report.',
};

function describe({ parent, name, detail, joinedBy }: ClusterMember): string {
  const what =
    parent === NO_PARENT
      ? 'Resources that the provider puts in no cluster'
      : [name, detail].filter(Boolean).join(', ');
  return [what && `${what}.`, joinedBy && JOINS[joinedBy]].filter(Boolean).join(' ');
}

/** The connections that serve a cluster, and why each is taken to. */
export function Members({ cluster }: { cluster: ClusterSummary }): ReactNode {
  return (
    <ul className="ff-frame ff-rows">
      {cluster.members.map((member) => (
        <li key={`${member.connection}/${member.parent}`}>
          <Link className="ff-link" to={links.list({ cluster: cluster.name, connection: member.connection })}>
            {member.connection}
          </Link>{' '}
          <span className="ff-note">{member.providerTitle}</span>
          <p className="ff-note">{describe(member)}</p>
        </li>
      ))}
    </ul>
  );
}
