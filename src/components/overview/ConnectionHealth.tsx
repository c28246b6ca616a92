import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { Overview } from '#core/api/overview.ts';
import { counted, formatCount } from '#core/form/words.ts';
import { links } from '#src/app/links.ts';
import { Badge } from '#src/components/ui/Badge.tsx';
import { HEALTH, UNHEALTHY } from '#src/components/ui/health.ts';
import classes from './ConnectionHealth.module.css';
import { someNames } from './gaps.ts';

const MOST_NAMED = 8;

export function HealthyLine({ resources, clusters, connections, unhealthy }: Overview): ReactNode {
  const healthy = formatCount(connections - unhealthy.length);
  return (
    <>
      {unhealthy.length > 0 && 'So far, '}
      {counted(resources, 'resource')} in {counted(clusters, 'cluster')} ·{' '}
      <Link className="ff-link" to={links.overview('connections')}>
        {healthy} of {counted(connections, 'connection')} healthy
      </Link>
    </>
  );
}

/** A line for each state, however many connections are in it. */
export function Unhealthy({ unhealthy }: Overview): ReactNode {
  if (unhealthy.length === 0) return null;
  return (
    <ul className={classes.lines} aria-label="Connections that are not healthy">
      {UNHEALTHY.map((state) => {
        const own = unhealthy.filter(({ health }) => health.state === state);
        const [reason, ...others] = new Set(own.map(({ health }) => health.message));
        return (
          own.length > 0 && (
            <li key={state} className="ff-line">
              <Badge tone={HEALTH[state].tone}>{HEALTH[state].label}</Badge>
              <Link to={links.overview('connections')}>
                {someNames(
                  own.map(({ id }) => id),
                  MOST_NAMED,
                )}
              </Link>
              {others.length === 0 && (
                <p className="ff-dim ff-truncate" title={reason}>
                  {reason}
                </p>
              )}
            </li>
          )
        );
      })}
    </ul>
  );
}
