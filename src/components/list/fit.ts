import type { Column } from './columns.tsx';

/** A column of the lowest priority must leave this much room for the others to grow into. */
const ROOM_TO_SPARE = 200;

const sum = (numbers: number[]): number => numbers.reduce((a, b) => a + b, 0);

/** The columns that fit in `room`, at the widths that fill it. The one that the list is sorted by goes last. */
export function fit(columns: Column[], room: number, sortedBy: string | undefined): Column[] {
  const priorityOf = ({ priority = Infinity, sort }: Column): number =>
    sort !== undefined && sort === sortedBy ? Math.max(priority, 100) : priority;
  const kept = new Set<Column>();
  let left = room;
  for (const column of columns.toSorted((a, b) => priorityOf(b) - priorityOf(a) || 0)) {
    const needed = column.width + (priorityOf(column) === 0 ? ROOM_TO_SPARE : 0);
    if (column.priority !== undefined && needed > left) break;
    kept.add(column);
    left -= column.width;
  }
  const shown = columns.filter((column) => kept.has(column));
  const share = Math.max(0, left) / sum(shown.map(({ grow = 0 }) => grow));
  return shown.map((column) => ({ ...column, width: column.width + share * (column.grow ?? 0) }));
}
