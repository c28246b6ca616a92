import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { addressPath, NO_PARENT } from '#core/address.ts';
import type { ConnectionSummary } from '#core/api/connections.ts';
import type { ResourcePage, State } from '#core/api/resources.ts';
import { findKind, STATE_TITLES } from '#src/api/estate.ts';
import { REFRESH_INTERVAL, useRead } from '#src/api/queries.ts';
import { links } from '#src/app/links.ts';
import { RelativeTime } from '#src/components/ui/RelativeTime.tsx';
import { StatusBadge } from '#src/components/ui/StatusBadge.tsx';
import classes from './NotReady.module.css';

const MOST_PER_STATE = 6;

interface Props {
  /** The states that some resource is in, gravest first. */
  states: State[];
  connections: ConnectionSummary[];
}

export function NotReady({ states, connections }: Props): ReactNode {
  return (
    <ul className={classes.list}>
      {states.map((state) => (
        <InState key={state} state={state} connections={connections} />
      ))}
    </ul>
  );
}

function InState({ state, connections }: { state: State } & Pick<Props, 'connections'>): ReactNode {
  const { data, error } = useRead<ResourcePage>(
    'resources',
    { state, limit: MOST_PER_STATE },
    { refetchInterval: REFRESH_INTERVAL },
  );
  if (!data) return <li className="ff-dim">{error?.message ?? 'Loading…'}</li>;
  return (
    <>
      {data.items.map((resource) => (
        <li key={addressPath(resource)} className={classes.resource}>
          <div>
            <Link to={links.detail(resource)}>{resource.name}</Link>
            <p className={`ff-truncate ${classes.small}`}>
              {findKind(connections, resource)?.title} ·{' '}
              {resource.parent === NO_PARENT ? resource.connection : resource.parentName}
            </p>
          </div>
          <div>
            <StatusBadge status={resource.status} />
          </div>
          <p className={classes.why}>{resource.status.message ?? 'The provider gives no reason.'}</p>
          <p className={classes.small}>
            {resource.status.since && <RelativeTime at={resource.status.since} />}
          </p>
        </li>
      ))}
      {data.total > data.items.length && (
        <li>
          <Link className="ff-link" to={links.list({ state })}>
            {STATE_TITLES[state]}: see all {data.total}
          </Link>
        </li>
      )}
    </>
  );
}
