import type { ReactNode } from 'react';
import classes from './Loading.module.css';

/** A skeleton of rows. With `page`, a title stands above them. */
export function Loading({ rows = 5, page }: { rows?: number; page?: boolean }): ReactNode {
  return (
    <div className={classes.loading} role="status" aria-label="Loading">
      {page && <div className={classes.title} />}
      {Array.from({ length: rows }, (_, row) => (
        <div key={row} className={classes.row} style={{ opacity: 1 - row / (rows + 1) }} />
      ))}
    </div>
  );
}
