import type { ReactNode } from 'react';
import type { FieldShell } from '../state/useField.ts';
import { ChangeMark } from './ChangeMark.tsx';
import { FieldActions } from './FieldActions.tsx';
import { Help } from './Help.tsx';
import { FieldMessages, UnsetNote } from './Messages.tsx';
import classes from './Frame.module.css';

interface Props {
  shell: FieldShell;
  bare?: boolean;
  /** A list or a map is marked, reverted and hinted as a whole; an object leaves that to its fields. */
  whole?: boolean;
  /** Drawn at the end of the heading. */
  action?: ReactNode;
  children: ReactNode;
}

/** What a field that holds other fields has around them. It never reads their values. */
export function GroupFrame({ shell, bare = false, whole = false, action, children }: Props): ReactNode {
  const { field, issues, lock, labelId, control } = shell;
  const hidden = bare && !action;
  return (
    <div
      role="group"
      aria-labelledby={labelId}
      className={whole ? classes.field : classes.group}
      data-field={field.path}
      data-wide
      data-bare={bare}
    >
      <div className={hidden ? 'ff-visually-hidden' : classes.heading}>
        <span
          id={labelId}
          className={bare ? 'ff-visually-hidden' : classes.label}
          data-required={whole && field.required}
        >
          {field.label}
        </span>
        {whole && !bare && <ChangeMark field={field} />}
        {action && <span className={classes.headingAction}>{action}</span>}
      </div>
      {whole && <div>{children}</div>}
      <div id={control['aria-describedby']} className={classes.notes}>
        <FieldMessages issues={issues} lock={lock} field={field} />
        <UnsetNote field={field} />
        {!(bare && field.inList) && <Help field={field} />}
      </div>
      {!whole && <div className={classes.members}>{children}</div>}
      {whole && !bare && lock === undefined && <FieldActions shell={shell} canUnset />}
    </div>
  );
}
