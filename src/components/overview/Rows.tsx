import { Progress } from '@mantine/core';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { addressPath } from '#core/address.ts';
import type { Overview, OverviewRow } from '#core/api/overview.ts';
import { formatCount } from '#core/form/words.ts';
import { links } from '#src/app/links.ts';
import { Badge } from '#src/components/ui/Badge.tsx';
import { StatusBadge } from '#src/components/ui/StatusBadge.tsx';
import classes from './Rows.module.css';

interface Props<Item> {
  items: Item[];
  /** The second line, after the kind. */
  detail: (item: Item) => string | undefined;
  aside: (item: Item) => ReactNode;
}

function Rows<Item extends OverviewRow>({ items, detail, aside }: Props<Item>): ReactNode {
  if (items.length === 0) return null;
  return (
    <ul className="ff-rows">
      {items.map((item) => {
        const text = [item.kindTitle, detail(item)].filter(Boolean).join(' · ');
        return (
          <li key={addressPath(item)} className={classes.row}>
            <p className={classes.names}>
              <Link to={links.detail(item)} className="ff-truncate">
                {item.name}
              </Link>
              <Link to={links.cluster(item.cluster)} className={`ff-truncate ${classes.cluster}`}>
                {item.cluster}
              </Link>
            </p>
            <div className={classes.aside}>{aside(item)}</div>
            <p className={classes.detail} title={text}>
              {text}
            </p>
          </li>
        );
      })}
    </ul>
  );
}

function Meter({ percent, tone, label }: { percent: number; tone: string; label: string }): ReactNode {
  return (
    <div className={classes.meter} data-tone={tone}>
      <Progress size={5} value={Math.floor(percent)} color="var(--tone)" aria-label={label} />
      <b>{Math.floor(percent)}%</b>
    </div>
  );
}

export function FailingRows({ items }: Overview['failing']): ReactNode {
  return (
    <Rows
      items={items}
      detail={({ status }) => status.message ?? 'The provider gives no reason.'}
      aside={({ status }) => <StatusBadge status={status} />}
    />
  );
}

export function NearLimitRows({ items }: Overview['nearLimit']): ReactNode {
  return (
    <Rows
      items={items}
      detail={({ used, limit, unit }) => `${formatCount(used)} of ${formatCount(limit)} ${unit}`}
      aside={({ used, limit, name }) => (
        <Meter
          percent={(100 * used) / limit}
          tone={used < limit ? 'warning' : 'danger'}
          label={`Use of ${name}`}
        />
      )}
    />
  );
}

export function ChangingRows({ items }: Overview['changing']): ReactNode {
  return (
    <Rows
      items={items}
      detail={({ operation, status }) =>
        operation
          ? [operation.title, operation.detail, operation.stalled && 'the rest are held']
              .filter(Boolean)
              .join(' · ')
          : status.message
      }
      aside={({ operation, status, name }) =>
        operation?.stalled ? (
          <Badge tone="warning">Stalled</Badge>
        ) : operation?.percent === undefined ? (
          <StatusBadge status={operation ? { state: 'pending', label: 'Running' } : status} />
        ) : (
          <Meter percent={operation.percent} tone="info" label={`Progress of ${name}`} />
        )
      }
    />
  );
}
