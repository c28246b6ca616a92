import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { NO_PARENT } from '#core/address.ts';
import type { ClusterMember, ClusterSummary } from '#core/api/clusters.ts';
import { links } from '#src/app/links.ts';
import classes from './Rows.module.css';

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
    <ul className={classes.rows}>
      {cluster.members.map((member) => (
        <li key={`${member.connection}/${member.parent}`}>
          <div>
            <Link
              className="ff-link"
              to={links.list({ cluster: cluster.name, connection: member.connection })}
            >
              {member.connection}
            </Link>{' '}
            <small>{member.providerTitle}</small>
            <p>{describe(member)}</p>
          </div>
        </li>
      ))}
    </ul>
  );
}
