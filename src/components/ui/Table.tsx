import type { ReactNode } from 'react';
import classes from './table.module.css';

interface Props {
  label: string;
  columns: string[];
  /** The rows. */
  children: ReactNode;
}

/** A plain table. Where it is too wide it scrolls sideways, by keyboard too. */
export function Table({ label, columns, children }: Props): ReactNode {
  return (
    // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- what scrolls must be focusable
    <div className={classes.frame} role="group" aria-label={label} tabIndex={0}>
      <table className={classes.table} aria-label={label}>
        <thead>
          <tr>
            {columns.map((column, index) => (
              <th key={index}>{column}</th>
            ))}
          </tr>
        </thead>
        <tbody>{children}</tbody>
      </table>
    </div>
  );
}
