import type { ReactNode } from 'react';
import { allChildren, type Field } from '#core/form/field.ts';
import { isObject, own, type Json } from '#core/json.ts';
import { FieldMessages } from '../parts/Messages.tsx';
import { useFieldShell } from '../state/useField.ts';
import { FieldSlot, type WidgetProps } from './widget.tsx';
import classes from './widgets.module.css';

/** An item that holds anything more needs the labels of a card. */
export const isPair = ({ schema }: Field, value: Json | undefined): boolean =>
  isObject(value) && Object.keys(value).every((key) => own(schema.properties, key));

/** A list's item that is only a key and a value, on one line like a map's entry. */
export function PairField({ field }: WidgetProps): ReactNode {
  const { issues, lock } = useFieldShell(field);
  return (
    <div role="group" aria-label={field.label} data-field={field.path}>
      <div className={classes.row}>
        {allChildren(field, {}).map((child) => (
          <FieldSlot key={child.key} field={child} bare />
        ))}
      </div>
      <FieldMessages field={field} issues={issues} lock={lock} />
    </div>
  );
}
