import { Group, Switch } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import { childField } from '#core/form/field.ts';
import { equal, isObject, own, type Json } from '#core/json.ts';
import { childPointer, childValue, getAt, isWithin } from '#core/pointer.ts';
import { Members } from '../FieldList.tsx';
import { ChangeMark } from '../parts/ChangeMark.tsx';
import { Help } from '../parts/Help.tsx';
import { FieldMessages, UnsetNote } from '../parts/Messages.tsx';
import { useDocumentForm, useSetting, useValuePart } from '../state/context.ts';
import type { Edit } from '../state/DocumentForm.ts';
import { useField, useFieldShell } from '../state/useField.ts';
import type { WidgetProps } from './widget.tsx';
import frame from '../parts/Frame.module.css';
import classes from './widgets.module.css';

/** The members of `block` that differ from the stored ones. One that was removed holds nothing, and is left out. */
function enteredIn(block: Json | undefined, stored: Json | undefined, switchKey: string): [string, Json][] {
  return Object.entries(isObject(block) ? block : {}).filter(
    ([key, value]) => key !== switchKey && value !== null && !equal(value, childValue(stored, key)),
  );
}

/**
 * An object that one of its booleans turns on. Its other fields show while it is on, need attention, or hold
 * something new: nothing is sent unseen.
 */
export function SwitchedField({ field }: WidgetProps): ReactNode {
  const form = useDocumentForm();
  const block = useFieldShell(field);
  const toggle = useField(childField(field, field.ui.switch ?? 'enabled'));
  const [setAside, putAside] = useState<[string, Json][]>([]);
  // Fields that someone is in must not vanish with the reason for showing them.
  const [visited, setVisited] = useState(false);
  const inherited = useSetting(({ hints }) => own(hints, toggle.field.path)?.value === true);
  const on = (toggle.value ?? inherited) === true;
  const wanted = useSetting(({ issues, target }) =>
    [...issues, target ?? { path: '' }].some(
      ({ path }) => isWithin(path, field.path) && path !== field.path && path !== toggle.field.path,
    ),
  );
  const holdsNew = useValuePart(
    field.path,
    (value, { base }) => enteredIn(value, getAt(base, field.path), toggle.field.key).length > 0,
  );
  const open = on || wanted || holdsNew || visited;

  /** Switching off takes what was entered out of the draft, and switching on again brings it back. */
  function onToggle(): void {
    const stored = getAt(form.state.base, field.path);
    const storedSwitch = childValue(stored, toggle.field.key);
    const entered = enteredIn(block.current(), stored, toggle.field.key);
    const edit = (key: string, value: Json | undefined): Edit => ({
      path: childPointer(field.path, key),
      value,
    });
    setVisited(false);
    // A field that was asked for earlier would keep the block open.
    if (isWithin(form.state.target?.path ?? '', field.path)) form.reveal(toggle.field.path);
    putAside(on ? entered : []);

    if (!on) {
      const returning = setAside.filter(([key]) => !entered.some(([other]) => other === key));
      form.edit([
        ...returning.map(([key, value]) => edit(key, value)),
        edit(toggle.field.key, !inherited || storedSwitch === true || undefined),
      ]);
    } else if (stored === undefined && !inherited) {
      block.set(undefined);
    } else {
      // Where unset means on, off has to be said.
      form.edit([
        edit(toggle.field.key, inherited || storedSwitch !== undefined ? false : undefined),
        ...entered.map(([key]) => edit(key, childValue(stored, key))),
      ]);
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
          <Group gap="2px 8px" fz="md" fw={500} lh="20px">
            <label id={block.labelId} htmlFor={toggle.control.id}>
              {field.label}
            </label>
            <ChangeMark field={toggle.field} />
          </Group>
          <Help field={field} />
          {inherited && <UnsetNote field={toggle.field} />}
          {!open && setAside.length > 0 && (
            <p className={frame.hint}>what you entered is not sent while this is off</p>
          )}
          <FieldMessages field={field} issues={[...block.issues, ...toggle.issues]} lock={block.lock} />
        </div>
        <Switch id={toggle.control.id} checked={on} disabled={toggle.control.disabled} onChange={onToggle} />
      </div>
      {open && (
        <div className={classes.cardBody} onFocusCapture={() => setVisited(!on)}>
          <Members field={field} except={toggle.field.key} />
        </div>
      )}
    </div>
  );
}
