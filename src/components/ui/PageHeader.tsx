import type { ReactNode } from 'react';
import classes from './PageHeader.module.css';

interface Props {
  title: ReactNode;
  /** Small capitals above the title: the kind. */
  eyebrow?: ReactNode;
  /** Beside the title: a status. */
  badge?: ReactNode;
  description?: ReactNode;
  actions?: ReactNode;
}

export function PageHeader({ title, eyebrow, badge, description, actions }: Props): ReactNode {
  return (
    <div className={classes.header}>
      <div className={classes.text}>
        {eyebrow && <p className="ff-caps">{eyebrow}</p>}
        <div className={classes.title}>
          <h1>{title}</h1>
          {badge}
        </div>
        {description && <div className={classes.description}>{description}</div>}
      </div>
      {actions && <div className={classes.actions}>{actions}</div>}
    </div>
  );
}
