import { Button } from '@mantine/core';
import { memo, useState, type ReactNode } from 'react';
import type { MachineItem } from '#core/api/machines.ts';
import { formatCount } from '#core/form/words.ts';
import { ColumnHead } from '#src/components/ui/ColumnHead.tsx';
import tables from '#src/components/ui/table.module.css';
import { COLUMNS, sorted, type Column } from './columns.tsx';
import classes from './Drawer.module.css';

const ROWS_AT_A_TIME = 100;

/** Cheapest first, until a column is chosen. */
export const MachineTable = memo(function MachineTable({ items }: { items: MachineItem[] }): ReactNode {
  const [order, setOrder] = useState<{ column: Column; descending: boolean }>();
  const [shown, setShown] = useState(ROWS_AT_A_TIME);
  const rows = order ? sorted(items, order.column, order.descending) : items;
  if (rows.length === 0) return <p className="ff-dim">None of the matching types has these words.</p>;

  return (
    <>
      <div className={tables.frame}>
        <table className={`${tables.table} ${classes.table}`} aria-label="Machine types">
          <thead>
            <tr>
              {COLUMNS.map((column) => {
                const isSorted = order?.column === column;
                return (
                  <ColumnHead
                    key={column.title}
                    title={column.title}
                    figure={column.isNumber}
                    sorted={isSorted ? (order.descending ? 'descending' : 'ascending') : undefined}
                    onSort={() => setOrder({ column, descending: isSorted && !order.descending })}
                  />
                );
              })}
            </tr>
          </thead>
          <tbody>
            {rows.slice(0, shown).map((item) => (
              <tr key={item.type}>
                {COLUMNS.map((column) => (
                  <td key={column.title} data-figure={column.isNumber}>
                    {column.cell(item)}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {rows.length > shown && (
        <Button variant="default" mx="auto" onClick={() => setShown(shown * 3)}>
          Show more ({formatCount(rows.length - shown)} left)
        </Button>
      )}
    </>
  );
});
