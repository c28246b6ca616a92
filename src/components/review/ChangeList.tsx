import { Group } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Change, Difference } from '#core/api/writes.ts';
import { fieldAt, labelsAlong } from '#core/form/field.ts';
import type { Schema } from '#core/schema/types.ts';
import { ImpactBadge } from './ImpactBadge.tsx';
import { Value } from './Value.tsx';
import { ValueChange } from './ValueChange.tsx';
import classes from './ChangeList.module.css';

type Listed = Difference & Partial<Change>;

const HIDDEN_WORDS = { set: 'Set', replaced: 'Replaced', cleared: 'Cleared' };

interface Props {
  schema: Schema;
  changes: Listed[];
  /** A new resource has no "before", and no running nodes to affect. */
  creating?: boolean;
}

/** Changes as before and after, in the form's own words. */
export function ChangeList({ schema, changes, creating = false }: Props): ReactNode {
  return (
    <ul className={classes.changes} aria-label="Changes" data-creating={creating}>
      {changes.map((change, index) => (
        <li key={index}>
          <Group justify="space-between" gap="4px 12px">
            <FieldName schema={schema} path={change.path} />
            {change.impact && !creating && <ImpactBadge impact={change.impact} likely={change.likely} />}
          </Group>
          <Values schema={schema} change={change} creating={creating} />
          {change.note && !creating && <p className="ff-note">{change.note}</p>}
        </li>
      ))}
    </ul>
  );
}

export function FieldName({ schema, path }: { schema: Schema; path: string }): ReactNode {
  const labels = labelsAlong(schema, path);
  return (
    <span>
      <span className="ff-dim">{labels.slice(0, -1).map((label) => `${label} › `)}</span>
      <b>{labels.at(-1)}</b>
    </span>
  );
}

function Values({
  schema,
  change,
  creating,
}: {
  schema: Schema;
  change: Listed;
  creating: boolean;
}): ReactNode {
  const { path, before, after, hidden } = change;
  const field = fieldAt(schema, path);
  if (hidden) {
    return (
      <p>
        {HIDDEN_WORDS[hidden]} <span className="ff-dim">(the value is not shown)</span>
      </p>
    );
  }
  return (
    <div>
      {creating ? (
        <Value field={field} value={after} />
      ) : (
        <ValueChange field={field} before={before} after={after} />
      )}
    </div>
  );
}
