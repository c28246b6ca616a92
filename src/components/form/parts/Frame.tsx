import type { MouseEvent, ReactNode } from 'react';
import { isError } from '#core/issue.ts';
import type { FieldShell } from '../state/useField.ts';
import { FieldActions } from './FieldActions.tsx';
import { ChangeMark } from './ChangeMark.tsx';
import { focusControl } from './focus.ts';
import { Help } from './Help.tsx';
import { FieldMessages, ValueNote } from './Messages.tsx';
import classes from './Frame.module.css';

interface Props {
  state: FieldShell;
  /** Its surroundings already name it, so the label is only for screen readers. */
  bare?: boolean;
  /** It takes a whole row of the form. */
  wide?: boolean;
  /** The control is several inputs, and names itself by `labelId`. */
  grouped?: boolean;
  /** The control has its own way to unset the field. */
  ownActions?: boolean;
  children: ReactNode;
}

/** What a `label` does for a single input. */
function focusBeside({ currentTarget }: MouseEvent<HTMLElement>): void {
  const wrapper = currentTarget.closest<HTMLElement>('[data-field]');
  if (wrapper) focusControl(wrapper);
}

/** What every single-valued field has around its control: label, marks, errors, hint and help. */
export function Frame({ state, bare = false, wide, grouped, ownActions, children }: Props): ReactNode {
  const { field, issues, lock, labelId, control } = state;
  const Label = grouped ? 'span' : 'label';
  return (
    <div
      className={classes.field}
      data-field={field.path}
      data-wide={field.ui.wide ?? wide ?? bare}
      data-invalid={issues.some(isError)}
    >
      <div className={bare ? 'ff-visually-hidden' : classes.heading}>
        <Label
          id={labelId}
          htmlFor={grouped ? undefined : control.id}
          className={classes.label}
          data-required={field.required}
          onClick={grouped ? focusBeside : undefined}
        >
          {field.label}
        </Label>
        {wide && !bare && <ChangeMark field={field} />}
      </div>
      <div>{children}</div>
      <div id={control['aria-describedby']} className={classes.notes}>
        <FieldMessages issues={issues} lock={lock} field={field} />
        {/* Half a row has no room for the mark beside the label, and wrapping would move the input. */}
        {!wide && !bare && <ChangeMark field={field} />}
        <ValueNote field={field} />
        {!bare && lock === undefined && <Help field={field} />}
      </div>
      {!bare && lock === undefined && <FieldActions shell={state} canUnset={!ownActions} />}
    </div>
  );
}
