import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { formatCount } from '#core/form/words.ts';
import { Badge } from '#src/components/ui/Badge.tsx';
import classes from './Tabs.module.css';

export interface Tab {
  label: string;
  to: string;
  current: boolean;
  count?: number;
}

interface Props {
  label?: string;
  tabs: Tab[];
  aside?: ReactNode;
}

/** The views of one page. Each is a link of its own. */
export function Tabs({ label: name = 'Views of this resource', tabs, aside }: Props): ReactNode {
  return (
    <div className={classes.bar}>
      <nav aria-label={name}>
        {tabs.map(({ label, to, current, count }) => (
          <Link key={label} to={to} preventScrollReset aria-current={current ? 'page' : undefined}>
            {label} {count !== undefined && <Badge>{formatCount(count)}</Badge>}
          </Link>
        ))}
      </nav>
      {aside}
    </div>
  );
}
