import { Switch } from '@mantine/core';
import { Equal } from 'lucide-react';
import { useMemo, type ReactNode } from 'react';
import { Link } from 'react-router';
import type { Resource } from '#core/api/resources.ts';
import { fieldAt } from '#core/form/field.ts';
import { counted } from '#core/form/words.ts';
import type { Schema } from '#core/schema/types.ts';
import { describePlace } from '#src/api/estate.ts';
import { links } from '#src/app/links.ts';
import { useSearchState } from '#src/app/searchState.ts';
import { nameOfField } from '#src/components/form/nameOfField.ts';
import { Value } from '#src/components/review/Value.tsx';
import { EntryValue } from '#src/components/summary/Entries.tsx';
import { EmptyState } from '#src/components/ui/EmptyState.tsx';
import { Section } from '#src/components/ui/Section.tsx';
import table from '#src/components/ui/table.module.css';
import classes from './Comparison.module.css';
import { compare, type ComparedRow } from './rows.ts';

const VERDICTS = { same: 'The same', different: 'Different', unknown: 'Hidden values are not compared' };

export function Comparison({
  schema,
  left,
  right,
}: {
  schema: Schema;
  left: Resource;
  right: Resource;
}): ReactNode {
  const [{ all }, setView] = useSearchState(['all']);
  const compared = useMemo(() => compare(schema, left, right), [schema, left, right]);
  const verdicts = compared.flatMap(({ rows }) => rows.map(({ verdict }) => verdict));
  const differences = counted(verdicts.filter((verdict) => verdict === 'different').length, 'difference');
  const unknown = verdicts.filter((verdict) => verdict === 'unknown').length;
  const sections = compared
    .map(({ title, rows }) => ({ title, rows: rows.filter(({ verdict }) => all ?? verdict !== 'same') }))
    .filter(({ rows }) => rows.length > 0);

  return (
    <Section
      title={unknown > 0 ? `${differences}, ${counted(unknown, 'field')} not compared` : differences}
      aside={
        <Switch
          size="xs"
          label="Show equal fields"
          labelPosition="left"
          checked={all !== undefined}
          onChange={() => setView({ all: all ? '' : 'true' })}
        />
      }
    >
      {sections.length === 0 ? (
        <EmptyState icon={Equal} tone="success" title="The definitions are the same" />
      ) : (
        <div className={table.frame}>
          <table className={`${table.table} ${classes.table}`} aria-label="Comparison">
            <thead>
              <tr>
                <th>Field</th>
                {[left, right].map((side, index) => (
                  <th key={index} className={classes.side}>
                    <Link className="ff-link" to={links.detail(side)}>
                      {side.name}
                    </Link>{' '}
                    <span>{describePlace(side)}</span>
                  </th>
                ))}
              </tr>
            </thead>
            {sections.map(({ title, rows }) => (
              <tbody key={title}>
                <tr className={classes.section}>
                  <th colSpan={3} scope="rowgroup" className="ff-caps">
                    {title}
                  </th>
                </tr>
                {rows.map((row) => (
                  <Row key={row.path} schema={schema} row={row} marked={all !== undefined} />
                ))}
              </tbody>
            ))}
          </table>
        </div>
      )}
    </Section>
  );
}

function Row({ schema, row, marked }: { schema: Schema; row: ComparedRow; marked: boolean }): ReactNode {
  const { path, verdict, differing, hidden } = row;
  return (
    <tr data-marked={(marked && verdict === 'different') || undefined}>
      <th scope="row" className="ff-dim">
        {nameOfField(schema, path)}
        <small className={verdict === 'unknown' ? undefined : 'ff-visually-hidden'}>
          {VERDICTS[verdict]}
        </small>
      </th>
      {[row.left, row.right].map((entry, side) => (
        <td key={side}>
          {differing ? (
            <>
              <Value
                field={fieldAt(schema, path)}
                value={differing[side]}
                against={{ value: differing[1 - side], marker: 'mark' }}
              />
              {Boolean(hidden[side]) && (
                <small>And {counted(hidden[side] ?? 0, 'hidden value')}, not compared</small>
              )}
            </>
          ) : entry ? (
            <EntryValue entry={entry} />
          ) : (
            <span className="ff-dim">Not set</span>
          )}
        </td>
      ))}
    </tr>
  );
}
