import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { ConnectionSummary } from '#core/api/connections.ts';
import { formatCount } from '#core/form/words.ts';
import { countOf, STATE_TITLES, STATES } from '#src/api/estate.ts';
import { links } from '#src/app/links.ts';
import { Badge } from '#src/components/ui/Badge.tsx';
import { HEALTH } from '#src/components/ui/health.ts';
import { MixBar } from '#src/components/ui/MixBar.tsx';
import { STATE_TONES } from '#src/components/ui/StatusBadge.tsx';
import classes from './ConnectionCard.module.css';

const MOST_KINDS = 5;

export function ConnectionCards({ connections }: { connections: ConnectionSummary[] }): ReactNode {
  return (
    <ul className={classes.cards}>
      {connections.map((connection) => (
        <ConnectionCard key={connection.id} {...connection} />
      ))}
    </ul>
  );
}

function ConnectionCard({
  id,
  providerTitle,
  health,
  kinds,
  sandbox,
  readOnly,
}: ConnectionSummary): ReactNode {
  const { label, tone } = HEALTH[health.state];
  const used = kinds.filter((kind) => countOf([kind]) > 0).toSorted((a, b) => countOf([b]) - countOf([a]));
  const shown = used.length > MOST_KINDS ? used.slice(0, MOST_KINDS - 1) : used;
  const rest = used.slice(shown.length);
  const shares = STATES.map((state) => ({
    label: STATE_TITLES[state],
    count: countOf(kinds, state),
    tone: STATE_TONES[state],
  }));
  return (
    <li className={classes.card}>
      <div className={classes.head}>
        <h3 className="ff-truncate">
          <Link to={links.list({ connection: id })}>{id}</Link>
        </h3>
        <Badge tone={tone}>{label}</Badge>
        <p>{[providerTitle, sandbox && 'sandbox', readOnly && 'read-only'].filter(Boolean).join(' · ')}</p>
      </div>
      {health.message && (
        <p className={classes.message} data-tone={tone}>
          {health.message}
        </p>
      )}
      {used.length === 0 && health.state === 'ok' && <p className={classes.message}>No resources yet.</p>}
      {used.length > 0 && <MixBar shares={shares} legend="inline" />}
      {used.length > 0 && (
        <div className={classes.kinds}>
          {shown.map((kind) => (
            <Link key={kind.id} to={links.list({ connection: id, kind: kind.id })}>
              <span className="ff-truncate">{kind.pluralTitle}</span> <b>{formatCount(countOf([kind]))}</b>
            </Link>
          ))}
          {rest.length > 0 && (
            <Link to={links.list({ connection: id })}>
              {rest.length} other kinds <b>{formatCount(countOf(rest))}</b>
            </Link>
          )}
        </div>
      )}
    </li>
  );
}
