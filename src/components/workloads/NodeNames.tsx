import type { ReactNode } from 'react';
import { counted } from '#core/form/words.ts';
import classes from './Workloads.module.css';

const MOST_SHOWN = 2;

export function NameList({ names }: { names: string[] }): ReactNode {
  return (
    <ul className={classes.names}>
      {names.map((name) => (
        <li key={name}>{name}</li>
      ))}
    </ul>
  );
}

/** A few names as they are, and more folded away. */
export function NodeNames({ names }: { names: string[] }): ReactNode {
  const list = <NameList names={names} />;
  if (names.length <= MOST_SHOWN) return list;
  return (
    <details>
      <summary>{counted(names.length, 'node')}</summary>
      {list}
    </details>
  );
}
