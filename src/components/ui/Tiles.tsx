import type { ReactNode } from 'react';
import classes from './Tiles.module.css';

/** A strip of labelled figures in one frame. */
export function Tiles({ children }: { children: ReactNode }): ReactNode {
  return <dl className={classes.tiles}>{children}</dl>;
}

export function Tile({
  label,
  large,
  children,
}: {
  label: string;
  large?: boolean;
  children: ReactNode;
}): ReactNode {
  return (
    <div className={classes.tile}>
      <dt className="ff-caps">{label}</dt>
      <dd data-large={large || undefined}>{children}</dd>
    </div>
  );
}
