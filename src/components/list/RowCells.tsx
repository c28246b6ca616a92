import type { ReactNode } from 'react';
import { counted, formatCount } from '#core/form/words.ts';
import type { Column } from './columns.tsx';
import { Matches } from './Matches.tsx';
import type { Row } from './rows.ts';

interface Props {
  row: Row;
  columns: Column[];
  searched: string;
}

/** The cells of one row, of whichever sort it is. */
export function RowCells({ row, columns, searched }: Props): ReactNode {
  if (row.is === 'group') {
    const { total, failing } = row.group;
    return (
      <th scope="rowgroup" colSpan={columns.length}>
        {row.title} <span className="ff-note">{counted(total, 'resource')}</span>
        {failing > 0 && (
          <strong className="ff-note" data-tone="danger">
            {' '}
            {formatCount(failing)} failing
          </strong>
        )}
      </th>
    );
  }
  if (row.is === 'matches') {
    return (
      <td colSpan={columns.length}>
        <Matches key={searched} resource={row.resource} matches={row.matches} text={searched} />
      </td>
    );
  }
  return columns.map(({ id, figure, cell }) => {
    const Cell = id === 'name' ? 'th' : 'td';
    return (
      <Cell key={id} scope={id === 'name' ? 'row' : undefined} data-column={id} data-figure={figure}>
        {cell(row.resource, columns)}
      </Cell>
    );
  });
}
