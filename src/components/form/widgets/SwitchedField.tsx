import { Switch } from '@mantine/core';
import { useRef, type ReactNode } from 'react';
import { childField } from '#core/form/field.ts';
import { isObject, own, withKey, type JsonObject } from '#core/json.ts';
import { getAt, isWithin } from '#core/pointer.ts';
import { Members } from '../FieldList.tsx';
import { ChangeMark } from '../parts/ChangeMark.tsx';
import { Help } from '../parts/Help.tsx';
import { FieldMessages, UnsetNote } from '../parts/Messages.tsx';
import { useDocumentForm, useSetting } from '../state/context.ts';
import { useField, useFieldShell } from '../state/useField.ts';
import type { WidgetProps } from './widget.tsx';
import frame from '../parts/Frame.module.css';
import classes from './widgets.module.css';

/** An object that one of its booleans turns on. Its other fields show while it is on, or need attention. */
export function SwitchedField({ field }: WidgetProps): ReactNode {
  const form = useDocumentForm();
  const block = useFieldShell(field);
  const toggle = useField(childField(field, field.ui.switch ?? 'enabled'));
  const setAside = useRef<JsonObject>({});
  const inherited = useSetting(({ hints }) => own(hints, toggle.field.path)?.value === true);
  const on = (toggle.value ?? inherited) === true;
  const wanted = useSetting(({ issues, target }) =>
    [...issues, target ?? { path: '' }].some(
      ({ path }) => isWithin(path, field.path) && path !== field.path && path !== toggle.field.path,
    ),
  );

  /** Switching on and off again leaves the document as it was, and on again brings back what was typed. */
  function onToggle(): void {
    const current = block.current();
    if (inherited) {
      // Unset means on here, so off has to be said.
      toggle.set(on ? false : getAt(form.state.base, toggle.field.path) === true || undefined);
    } else if (on && getAt(form.state.base, field.path) === undefined) {
      setAside.current = isObject(current) ? current : {};
      block.set(undefined);
    } else if (on) {
      toggle.set(getAt(form.state.base, toggle.field.path) === undefined ? undefined : false);
    } else if (current === undefined) {
      block.set(withKey(setAside.current, toggle.field.key, true));
    } else {
      toggle.set(true);
    }
  }

  return (
    <div
      role="group"
      aria-labelledby={block.labelId}
      className={`${frame.field} ${classes.card}`}
      data-field={field.path}
      data-wide
    >
      <div className={classes.switchRow} data-field={toggle.field.path}>
        <div className={frame.notes} id={toggle.control['aria-describedby']}>
          <div className={classes.cardTitle}>
            <label id={block.labelId} htmlFor={toggle.control.id}>
              {field.label}
            </label>
            <ChangeMark field={toggle.field} />
          </div>
          <Help field={field} />
          {inherited && <UnsetNote field={toggle.field} />}
          <FieldMessages field={field} issues={[...block.issues, ...toggle.issues]} lock={block.lock} />
        </div>
        <Switch
          id={toggle.control.id}
          checked={on}
          disabled={toggle.control.disabled}
          withThumbIndicator={false}
          onChange={onToggle}
        />
      </div>
      {(on || wanted) && (
        <div className={classes.cardBody}>
          <Members field={field} except={toggle.field.key} />
        </div>
      )}
    </div>
  );
}
