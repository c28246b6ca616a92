import { CircleAlert, Clock, Lock, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { Field } from '#core/form/field.ts';
import { describeValue } from '#core/form/words.ts';
import type { Issue } from '#core/issue.ts';
import { equal, isObject, own } from '#core/json.ts';
import { links } from '#src/app/links.ts';
import { useSetting, useValuePart } from '../state/context.ts';
import classes from './Frame.module.css';

export function IssueLine({ issue, children }: { issue: Issue; children?: ReactNode }): ReactNode {
  const [Icon, tone] = issue.deferred
    ? [Clock, 'neutral']
    : issue.severity === 'error'
      ? [CircleAlert, 'danger']
      : [TriangleAlert, 'warning'];
  return (
    <p className={classes.message} data-tone={tone}>
      <Icon size={13} />
      <span>{children ?? issue.message}</span>
    </p>
  );
}

interface Props {
  field: Field;
  issues: Issue[];
  lock: string | undefined;
}

export function FieldMessages({ field, issues, lock }: Props): ReactNode {
  // A locked group gives the reason once, not at each of its fields.
  const lockedHere = lock !== undefined && (field.schema['x-immutable'] ?? field.schema.readOnly);
  return (
    <>
      {issues.map((issue) => (
        <IssueLine key={`${issue.path} ${issue.message}`} issue={issue} />
      ))}
      {lockedHere && (
        <p className={classes.message} data-tone="neutral">
          <Lock size={13} />
          <span>{lock}</span>
        </p>
      )}
    </>
  );
}

/** What applies while a field is unset. It is a hint, and is never written. */
export function UnsetNote({ field }: { field: Field }): ReactNode {
  const note = useValuePart(field.path, (value, { hints }) => {
    if ((value ?? undefined) !== undefined) return undefined;
    const hint = own(hints, field.path);
    if (hint) return `${hint.source}: ${describeValue(field.schema, hint.value)}`;
    const fallback = field.schema.default;
    if (field.ui.whenUnset) return `when empty: ${field.ui.whenUnset}`;
    if (fallback === undefined || isObject(fallback)) return undefined;
    return `default: ${describeValue(field.ui.widget === 'tradeoff' ? undefined : field.schema, fallback)}`;
  });
  const { source = '', resource, sourcePath } = useSetting(({ hints }) => own(hints, field.path)) ?? {};
  if (!note || !resource) return note && <p className={classes.hint}>{note}</p>;
  return (
    <p className={classes.hint}>
      <Link className="ff-link" to={links.edit(resource, { field: sourcePath })}>
        {source}
      </Link>
      {note.slice(source.length)}
    </p>
  );
}

/** What a field's value, or the lack of one, means. */
export function ValueNote({ field }: { field: Field }): ReactNode {
  const { note, emptyList } = useValuePart(field.path, (value) => ({
    note: field.ui.notes?.find((candidate) => equal(candidate.value, value))?.note,
    emptyList: equal(value, []),
  }));
  if (note) return <IssueLine issue={{ path: field.path, message: note, severity: 'warning' }} />;
  if (emptyList) {
    const meaning = field.ui.whenUnset
      ? `when empty: ${field.ui.whenUnset}`
      : 'an empty list, which is not the same as unset';
    return <p className={classes.hint}>{meaning}</p>;
  }
  return <UnsetNote field={field} />;
}
