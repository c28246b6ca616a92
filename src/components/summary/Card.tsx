import type { ReactNode } from 'react';
import classes from './Card.module.css';

export function Card({
  title,
  aside,
  children,
}: {
  title?: string;
  aside?: ReactNode;
  children: ReactNode;
}): ReactNode {
  return (
    <div className={classes.card}>
      {title && (
        <div className={classes.head}>
          <h3>{title}</h3>
          {aside}
        </div>
      )}
      <div className={classes.body}>{children}</div>
    </div>
  );
}
