import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { formatCount } from '#core/form/words.ts';
import classes from './Tabs.module.css';

export interface Tab {
  label: string;
  to: string;
  current: boolean;
  count?: number;
}

/** The views of one resource. Each is a link of its own. */
export function Tabs({ tabs, aside }: { tabs: Tab[]; aside: ReactNode }): ReactNode {
  return (
    <div className={classes.bar}>
      <nav aria-label="Views of this resource">
        {tabs.map(({ label, to, current, count }) => (
          <Link key={label} to={to} preventScrollReset aria-current={current ? 'page' : undefined}>
            {label} {count !== undefined && <span>{formatCount(count)}</span>}
          </Link>
        ))}
      </nav>
      {aside}
    </div>
  );
}
