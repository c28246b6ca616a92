import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { ListItem } from '#core/api/resources.ts';
import type { Usage } from '#core/api/usage.ts';
import { counted, formatCount } from '#core/form/words.ts';
import { formatMonthly } from '#core/machines/money.ts';
import { links } from '#src/app/links.ts';
import { LimitBar } from '#src/components/nodes/LimitBar.tsx';
import classes from './ResourceTable.module.css';

interface Props {
  resource: ListItem;
}

/** For a value that does not apply. One that is not known says so in words. */
export function Nothing({ title }: { title?: string }): ReactNode {
  return (
    <span className="ff-dim" title={title}>
      –
    </span>
  );
}

/** `beside` tells namesakes apart. `beneath` holds what has no column in a narrow table. */
export function NameCell(props: Props & { beside?: string; beneath?: string }): ReactNode {
  const { resource, beside, beneath } = props;
  return (
    <>
      <p className="ff-truncate">
        <Link
          className="ff-cover"
          to={links.detail(resource)}
          title={[resource.name, beside].filter(Boolean).join(' in ')}
        >
          {resource.name}
        </Link>
        {beside && <span className="ff-note"> {beside}</span>}
      </p>
      {beneath && <p className={`ff-note ff-truncate ${classes.beneath}`}>{beneath}</p>}
    </>
  );
}

/** The cells' padding, which a line that runs under several must leave free. */
const MARGINS = 24;

/** Why it is not ready, on a line of its own that runs on under the cells to its right. */
export function Reason({ resource: { status }, room }: Props & { room: number }): ReactNode {
  if (status.state === 'ready' || !status.message) return null;
  return (
    <p
      className={`ff-note ff-truncate ${classes.reason}`}
      style={{ width: room - MARGINS }}
      title={status.message}
    >
      {status.message}
    </p>
  );
}

/** Draws a figure only where the nodes were read. */
export function withUsage({ usage }: ListItem, draw: (usage: Usage) => ReactNode): ReactNode {
  if (usage?.unreported) return <Nothing title={usage.unavailable} />;
  if (usage && usage.unavailable === undefined) return draw(usage);
  return (
    <span className="ff-note" title={usage?.unavailable}>
      {usage ? 'Unknown' : 'Reading…'}
    </span>
  );
}

export function nodesCell({ nodes, spotNodes, nodeLimit }: Usage): ReactNode {
  return (
    <span title={`${counted(nodes, 'node')}, ${formatCount(spotNodes)} on spot`}>
      {formatCount(nodes)}
      {nodeLimit !== undefined && <span className="ff-dim"> / {formatCount(nodeLimit)}</span>}
    </span>
  );
}

export function cpuCell({ nodes, vcpus, vcpuLimit }: Usage): ReactNode {
  // Nodes that run have some CPU, so a sum of nothing means that their sizes were not reported.
  if (nodes > 0 && vcpus === 0) return <span className="ff-note">Unknown</span>;
  return (
    <div className={classes.cpu}>
      <span>
        {formatCount(vcpus)}
        {vcpuLimit !== undefined && <span className="ff-dim"> / {formatCount(vcpuLimit)}</span>}
      </span>
      <div>{vcpuLimit !== undefined && <LimitBar used={vcpus} limit={vcpuLimit} size={4} />}</div>
    </div>
  );
}

export function costCell({ nodes, monthly, unpricedNodes, estimatedNodes }: Usage): ReactNode {
  if (nodes === 0) return <Nothing title="No nodes are running" />;
  if (monthly.length === 0) return <span className="ff-note">No price</span>;
  const sum = monthly.map(formatMonthly).join(' + ');
  if (unpricedNodes > 0)
    return <span title={`At least ${sum}: ${counted(unpricedNodes, 'node')} without a price`}>≥ {sum}</span>;
  if (estimatedNodes > 0)
    return <span title={`About ${sum}: estimated for ${counted(estimatedNodes, 'node')}`}>≈ {sum}</span>;
  return <span title={`${sum} a month at list prices`}>{sum}</span>;
}
