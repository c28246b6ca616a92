import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { addressPath } from '#core/address.ts';
import type { BriefResource } from '#core/api/clusters.ts';
import { links } from '#src/app/links.ts';
import { StatusBadge } from '#src/components/ui/StatusBadge.tsx';
import classes from './Rows.module.css';

interface Props {
  label: string;
  resources: BriefResource[];
  withReasons?: boolean;
}

/** A few resources, each with its kind and status. */
export function ResourceLinks({ label, resources, withReasons }: Props): ReactNode {
  return (
    <ul className={classes.resources} aria-label={label}>
      {resources.map((resource) => (
        <li key={addressPath(resource)}>
          <div>
            <Link className="ff-link" to={links.detail(resource)}>
              {resource.name}
            </Link>{' '}
            <span className="ff-note">{resource.kindTitle}</span>
            {withReasons && resource.status.message && <p className="ff-note">{resource.status.message}</p>}
          </div>
          <StatusBadge status={resource.status} />
        </li>
      ))}
    </ul>
  );
}
