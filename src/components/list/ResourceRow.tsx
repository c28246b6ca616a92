import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { NO_PARENT } from '#core/address.ts';
import type { Resource } from '#core/api/resources.ts';
import { links } from '#src/app/links.ts';
import { ResourceMenu } from '#src/components/detail/ResourceMenu.tsx';
import { FactValue } from '#src/components/ui/FactValue.tsx';
import { RelativeTime } from '#src/components/ui/RelativeTime.tsx';
import { StatusBadge } from '#src/components/ui/StatusBadge.tsx';
import classes from './ResourceTable.module.css';

interface Props {
  resource: Resource;
  kindTitle: string;
  factColumns: string[];
  rowIndex: number;
  onDelete: (resource: Resource) => void;
}

const NOTHING = <span className="ff-dim">–</span>;

export function ResourceRow({ resource, kindTitle, factColumns, rowIndex, onDelete }: Props): ReactNode {
  const { name, status, facts, connection } = resource;
  const hasParent = resource.parent !== NO_PARENT;
  const updatedAt = resource.updatedAt ?? resource.createdAt;
  return (
    <tr className={classes.row} aria-rowindex={rowIndex}>
      <th scope="row" className={classes.name}>
        <Link to={links.detail(resource)} title={name}>
          {name}
        </Link>
        <p className={classes.under}>
          {kindTitle}
          {hasParent && <span className={classes.narrowOnly}> · {resource.parentName}</span>}
        </p>
      </th>
      <td className={classes.status} title={status.message}>
        <StatusBadge status={status} />
        {status.state !== 'ready' && status.since && (
          <p className={classes.under}>
            <RelativeTime at={status.since} />
          </p>
        )}
      </td>
      <td className={classes.place}>
        <p className="ff-truncate">{hasParent ? resource.parentName : connection}</p>
        {hasParent && <p className={classes.under}>{connection}</p>}
      </td>
      {factColumns.map((label) => {
        const fact = facts.find((each) => each.label === label);
        return (
          <td key={label} className={classes.fact}>
            <p className={classes.clamped}>{fact ? <FactValue fact={fact} most={2} /> : NOTHING}</p>
          </td>
        );
      })}
      {factColumns.length === 0 && (
        <td className={classes.fact}>
          <dl className={classes.summary}>
            {facts
              .filter(({ minor }) => !minor)
              .slice(0, 3)
              .map((fact) => (
                <div key={fact.label}>
                  <dt className={classes.under}>{fact.label}</dt>
                  <dd className="ff-truncate">
                    <FactValue fact={fact} most={2} />
                  </dd>
                </div>
              ))}
          </dl>
        </td>
      )}
      <td className={`ff-dim ${classes.updated}`}>{updatedAt ? <RelativeTime at={updatedAt} /> : NOTHING}</td>
      <td className={classes.menu}>
        <ResourceMenu resource={resource} inRow onDelete={() => onDelete(resource)} />
      </td>
    </tr>
  );
}
