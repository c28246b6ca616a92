import { useDidUpdate } from '@mantine/hooks';
import { useVirtualizer } from '@tanstack/react-virtual';
import { useCallback, useEffect, useRef, type ReactNode } from 'react';
import { useLocation } from 'react-router';
import { ColumnHead } from '#src/components/ui/ColumnHead.tsx';
import table from '#src/components/ui/table.module.css';
import type { Column } from './columns.tsx';
import classes from './ResourceTable.module.css';
import { RowCells } from './RowCells.tsx';
import type { Row } from './rows.ts';

/** Until a row has been drawn and measured. */
const ROW_HEIGHT = 32;
/** The next page is asked for this many rows before it is needed. */
const LOOK_AHEAD = 50;

/** How far the list was scrolled when it was last left, for Back to return there. */
const left = { location: '', offset: 0 };

interface Props {
  /** Another view starts at the top. */
  view: string;
  rows: Row[];
  /** On all pages together; undefined when that is not known. */
  rowCount: number | undefined;
  columns: Column[];
  searched: string;
  sort: string | undefined;
  onSort: (sort: string) => void;
  /** Given while there is another page to read. */
  onNearEnd?: () => void;
}

/** Only the rows in view are drawn. */
export function ResourceTable(props: Props): ReactNode {
  const { view, rows, rowCount, columns, searched, sort, onSort, onNearEnd } = props;
  const scroller = useRef<HTMLDivElement>(null);
  const { key, search } = useLocation();
  const location = key + search;
  // oxlint-disable-next-line react/incompatible-library -- nothing of it is passed on or memoised
  const virtualizer = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    getItemKey: useCallback((index: number) => rows[index]?.key ?? index, [rows]),
    estimateSize: () => ROW_HEIGHT,
    initialOffset: left.location === location ? left.offset : 0,
    overscan: 12,
  });
  const drawn = virtualizer.getVirtualItems();
  const [above, below] = [drawn[0]?.start ?? 0, virtualizer.getTotalSize() - (drawn.at(-1)?.end ?? 0)];
  const nearEnd = (drawn.at(-1)?.index ?? 0) + LOOK_AHEAD >= rows.length;
  useEffect(() => {
    if (nearEnd) onNearEnd?.();
  }, [nearEnd, onNearEnd]);
  useDidUpdate(() => {
    scroller.current?.scrollTo({ top: 0 });
  }, [view]);

  return (
    <div
      ref={scroller}
      className={`${table.frame} ${classes.scroller}`}
      onScroll={({ currentTarget }) => Object.assign(left, { location, offset: currentTarget.scrollTop })}
    >
      <table
        className={`${table.table} ${classes.table}`}
        aria-label="Resources"
        aria-rowcount={rowCount === undefined ? -1 : rowCount + 1}
      >
        <thead>
          <tr aria-rowindex={1}>
            {columns.map((column) => (
              <Head key={column.id} column={column} sort={sort} onSort={onSort} />
            ))}
          </tr>
        </thead>
        <tbody>
          {above > 0 && <tr aria-hidden style={{ height: above }} />}
          {drawn.map(({ index }) => {
            const row = rows[index];
            return (
              row && (
                <tr
                  key={row.key}
                  ref={virtualizer.measureElement}
                  className={classes[row.is]}
                  data-index={index}
                  aria-rowindex={index + 2}
                >
                  <RowCells row={row} columns={columns} searched={searched} />
                </tr>
              )
            );
          })}
          {below > 0 && <tr aria-hidden style={{ height: below }} />}
        </tbody>
      </table>
    </div>
  );
}

function Head({ column, sort, onSort }: { column: Column } & Pick<Props, 'sort' | 'onSort'>): ReactNode {
  const { title, width, figure, sort: by } = column;
  const ascending = by !== undefined && sort === by;
  const descending = by !== undefined && sort === `-${by}`;
  const next = ascending || (figure && !descending) ? `-${by}` : by;
  const sorted = ascending ? 'ascending' : descending ? 'descending' : undefined;
  return (
    <ColumnHead
      title={title}
      width={width}
      figure={figure}
      sorted={sorted}
      onSort={by && next ? () => onSort(next) : undefined}
    />
  );
}
