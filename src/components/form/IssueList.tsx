import type { ReactNode, Ref } from 'react';
import { isError, type Issue } from '#core/issue.ts';
import type { Pointer } from '#core/pointer.ts';
import type { Schema } from '#core/schema/types.ts';
import { Notice } from '#src/components/ui/Notice.tsx';
import { nameOfField } from './nameOfField.ts';
import classes from './Form.module.css';

const MOST_LISTED = 30;

interface Props {
  title: string;
  schema: Schema;
  issues: Issue[];
  /** Makes each field's name a link to the field. */
  onReveal?: (path: Pointer) => void;
  ref?: Ref<HTMLDivElement>;
}

export function IssueList({ title, schema, issues, onReveal, ref }: Props): ReactNode {
  if (issues.length === 0) return null;
  const blocking = issues.some(isError);
  return (
    <div ref={ref} tabIndex={-1} className={classes.summary}>
      <Notice tone={blocking ? 'danger' : 'warning'} role={blocking ? 'alert' : 'status'} title={title}>
        <ul className="ff-bullets">
          {issues.slice(0, MOST_LISTED).map(({ path, message }) => {
            const name = nameOfField(schema, path);
            return (
              <li key={`${path} ${message}`}>
                {name && onReveal ? (
                  <button type="button" className="ff-link" onClick={() => onReveal(path)}>
                    {name}
                  </button>
                ) : (
                  name
                )}
                {name && ': '}
                {message}
              </li>
            );
          })}
          {issues.length > MOST_LISTED && <li>and {issues.length - MOST_LISTED} more</li>}
        </ul>
      </Notice>
    </div>
  );
}
