import { Button } from '@mantine/core';
import { ArrowDown, ArrowUp, ChevronsUpDown } from 'lucide-react';
import { memo, useState, type ReactNode } from 'react';
import type { MachineItem } from '#core/api/machines.ts';
import { formatCount } from '#core/form/words.ts';
import tables from '#src/components/ui/table.module.css';
import { COLUMNS, sorted, type Column } from './columns.tsx';
import classes from './Drawer.module.css';
import shared from './shared.module.css';

const ROWS_AT_A_TIME = 100;

const alignment = ({ isNumber }: Column): string | undefined => (isNumber ? shared.number : undefined);

/** Cheapest first, until a column is chosen. */
export const MachineTable = memo(function MachineTable({ items }: { items: MachineItem[] }): ReactNode {
  const [order, setOrder] = useState<{ column: Column; descending: boolean }>();
  const [shown, setShown] = useState(ROWS_AT_A_TIME);
  const rows = order ? sorted(items, order.column, order.descending) : items;
  if (rows.length === 0) return <p className="ff-dim">None of the matching types has these words.</p>;

  const Arrow = order?.descending ? ArrowDown : ArrowUp;
  return (
    <>
      <div className={tables.frame}>
        <table className={`${tables.table} ${classes.table}`} aria-label="Machine types">
          <thead>
            <tr>
              {COLUMNS.map((column) => {
                const isSorted = order?.column === column;
                const direction = order?.descending ? 'descending' : 'ascending';
                return (
                  <th
                    key={column.title}
                    className={alignment(column)}
                    aria-sort={isSorted ? direction : undefined}
                  >
                    <button
                      type="button"
                      onClick={() => setOrder({ column, descending: isSorted && !order.descending })}
                    >
                      {column.title}
                      {isSorted ? <Arrow size={12} /> : <ChevronsUpDown size={12} opacity={0.5} />}
                    </button>
                  </th>
                );
              })}
            </tr>
          </thead>
          <tbody>
            {rows.slice(0, shown).map((item) => (
              <tr key={item.type}>
                {COLUMNS.map((column) => (
                  <td key={column.title} className={alignment(column)}>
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
