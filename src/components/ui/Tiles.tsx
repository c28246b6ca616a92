import type { ReactNode } from 'react';
import classes from './Tiles.module.css';

/** A strip of labelled figures in one frame. */
export function Tiles({ children }: { children: ReactNode }): ReactNode {
  return <dl className={classes.tiles}>{children}</dl>;
}

export function Tile({
  label,
  large,
  note,
  children,
}: {
  label: string;
  large?: boolean;
  /** Why the figure cannot be taken at its word. */
  note?: string;
  children: ReactNode;
}): ReactNode {
  return (
    <div className={classes.tile}>
      <dt className="ff-caps">{label}</dt>
      <dd data-large={large || undefined}>
        {children}
        {note && <small data-tone="warning">{note}</small>}
      </dd>
    </div>
  );
}
