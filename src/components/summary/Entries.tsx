import { EyeOff, KeyRound } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Hint } from '#core/api/kinds.ts';
import { lineage, type Field } from '#core/form/field.ts';
import { describeValue, humanise } from '#core/form/words.ts';
import { own } from '#core/json.ts';
import { isIndex, type Pointer } from '#core/pointer.ts';
import { Table } from '#src/components/ui/Table.tsx';
import classes from './Entries.module.css';
import type { SummaryItem } from './summarise.ts';
import { Value } from './Value.tsx';

const MOST_COLUMNS = 5;

interface Props {
  entries: SummaryItem[];
  /** Given for a definition. Without it the entries are plain data, of which no schema knows anything. */
  hints?: Record<Pointer, Hint>;
}

export function Entries({ entries, hints }: Props): ReactNode {
  return (
    <dl className={classes.entries}>
      {entries.map((entry) => (
        <div
          key={entry.field.path}
          data-path={entry.field.path}
          data-group={(entry.is === 'group' && columnsOf(asRows(entry.entries)).length !== 1) || undefined}
        >
          <dt title={entry.field.schema.description}>
            {labelOf(entry.field)}
            {hints && !entry.field.known && entry.field.parent?.schema.properties && (
              <small data-tone="warning">Not in the schema</small>
            )}
          </dt>
          <dd>
            <EntryValue entry={entry} hints={hints} />
          </dd>
        </div>
      ))}
    </dl>
  );
}

function labelOf(field: Field): string {
  if (field.known) return field.label;
  const isPlainData = Object.keys(field.root).length === 0;
  return isPlainData && !isIndex(field.key) ? humanise(field.key) : field.key;
}

export function EntryValue({ entry, hints }: { entry: SummaryItem } & Pick<Props, 'hints'>): ReactNode {
  const { field } = entry;
  if (entry.is === 'value') return <Value field={field} value={entry.value} />;
  if (entry.is === 'unset')
    return <span className="ff-dim">{describeUnset(field, own(hints, field.path))}</span>;
  if (entry.is === 'hidden') {
    const isSecret = lineage(field).some(({ schema }) => schema.writeOnly);
    return (
      <span className="ff-with-icon">
        {isSecret ? <KeyRound size={13} /> : <EyeOff size={13} />}
        {isSecret ? 'Set' : 'Set, hidden from viewers'}
      </span>
    );
  }

  const rows = asRows(entry.entries);
  const columns = columnsOf(rows);
  if (columns.length === 1) {
    return rows.flat().map((cell) => (
      <div key={cell.field.path} className={classes.single}>
        <span className="ff-dim">{labelOf(cell.field)}</span>
        <EntryValue entry={cell} hints={hints} />
      </div>
    ));
  }
  if (rows.length === 0 || columns.length > MOST_COLUMNS)
    return <Entries entries={entry.entries} hints={hints} />;
  return (
    <Table label={labelOf(field)} columns={columns.map(([, label]) => label)}>
      {rows.map((cells, index) => (
        <tr key={index}>
          {columns.map(([key]) => {
            const cell = cells.find((each) => each.field.key === key);
            return (
              <td key={key}>
                {cell ? <EntryValue entry={cell} hints={hints} /> : <span className="ff-dim">–</span>}
              </td>
            );
          })}
        </tr>
      ))}
    </Table>
  );
}

/** A list of flat objects reads best as a table. Anything else gives no rows. */
function asRows(items: SummaryItem[]): SummaryItem[][] {
  const rows = items.flatMap((item) =>
    item.is === 'group' && isIndex(item.field.key) && item.entries.every(({ is }) => is !== 'group')
      ? [item.entries]
      : [],
  );
  return rows.length === items.length ? rows : [];
}

function columnsOf(rows: SummaryItem[][]): [key: string, label: string][] {
  return [...new Map(rows.flat().map(({ field }) => [field.key, labelOf(field)]))];
}

function describeUnset({ schema, ui }: Field, hint: Hint | undefined): string {
  if (hint) return `Not set · ${hint.source}: ${describeValue(schema, hint.value)}`;
  if (ui.whenUnset) return `Not set · ${ui.whenUnset}`;
  return schema.default === undefined
    ? 'Not set'
    : `Not set · default: ${describeValue(schema, schema.default)}`;
}
