import type { ReactNode } from 'react';
import type { Field } from '#core/form/field.ts';
import { equal, type Json } from '#core/json.ts';
import { getAt } from '#core/pointer.ts';
import { typeOf } from '#core/schema/resolve.ts';
import { useDocumentForm, useValuePart } from '../state/context.ts';
import { isEntry, type FieldShell } from '../state/useField.ts';
import { useIsChanged } from './ChangeMark.tsx';
import classes from './Frame.module.css';

/** The empty value of a field where empty is allowed, and so differs from unset. */
function allowedEmpty({ schema }: Field): Json | undefined {
  const type = typeOf(schema);
  if (type === 'array') return schema.minItems ? undefined : [];
  const restricted = schema.minLength ?? schema.pattern ?? schema.enum ?? schema.format ?? schema.writeOnly;
  return type === 'string' && !restricted ? '' : undefined;
}

/** Ways back: to the stored value, to unset, and from just cleared to really empty. */
export function FieldActions({ shell, canUnset }: { shell: FieldShell; canUnset: boolean }): ReactNode {
  const { field, labelId, set } = shell;
  const form = useDocumentForm();
  const changed = useIsChanged(field);
  const isSet = useValuePart(field.path, (value) => value !== undefined);
  const cleared = !isSet && form.state.edits.has(field.path);
  const empty = cleared ? allowedEmpty(field) : undefined;

  const action = (name: string, value: () => Json | undefined): ReactNode => (
    <button
      type="button"
      className="ff-text-button"
      aria-describedby={labelId}
      onClick={() => {
        set(value());
        // The button is about to vanish: keep the keyboard's place.
        form.reveal(field.path);
      }}
    >
      {name}
    </button>
  );

  return (
    <div className={classes.actions}>
      {changed && action('Revert', () => getAt(form.state.base, field.path))}
      {canUnset && isSet && !field.required && !isEntry(field) && action('Unset', () => undefined)}
      {empty !== undefined &&
        !equal(getAt(form.state.base, field.path), empty) &&
        action('Set to empty', () => empty)}
    </div>
  );
}
