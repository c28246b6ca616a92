import { ArrowDown, ArrowUp } from 'lucide-react';
import type { ReactNode } from 'react';
import classes from './table.module.css';

interface Props {
  title: ReactNode;
  width?: number;
  /** A column of numbers, aligned to the right. */
  figure?: boolean;
  sorted?: 'ascending' | 'descending';
  /** Given where the column can be sorted. */
  onSort?: () => void;
}

export function ColumnHead({ title, width, figure, sorted, onSort }: Props): ReactNode {
  return (
    <th
      style={{ width }}
      data-figure={figure}
      title={typeof title === 'string' ? title : undefined}
      aria-sort={sorted}
    >
      {onSort ? (
        <button type="button" className={classes.sort} onClick={onSort}>
          {title}
          {sorted === 'descending' ? <ArrowDown size={12} /> : <ArrowUp size={12} />}
        </button>
      ) : (
        title
      )}
    </th>
  );
}
