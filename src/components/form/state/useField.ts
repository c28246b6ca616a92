import { useEffect, useId, useState } from 'react';
import { lockReason, type Field } from '#core/form/field.ts';
import { holdsEntries } from '#core/form/shape.ts';
import { isError, type Issue } from '#core/issue.ts';
import { equal, type Json } from '#core/json.ts';
import { getAt, isWithin, type Pointer } from '#core/pointer.ts';
import { useDocumentForm, useSetting, useValuePart } from './context.ts';

/** What ties an input to its label, help and errors. */
export interface ControlProps {
  id: string;
  disabled: boolean;
  'aria-describedby': string;
  'aria-invalid': boolean;
  'aria-required': boolean;
}

/** A field without its value: all that a group needs, so that typing inside one does not redraw it. */
export interface FieldShell {
  field: Field;
  issues: Issue[];
  lock: string | undefined;
  labelId: string;
  control: ControlProps;
  /** The value as it is now, for an event handler. */
  current: () => Json | undefined;
  /** A discrete change: a click or a choice. */
  set: (value: Json | undefined) => void;
  /** One keystroke among many, which undo together. */
  type: (value: Json | undefined) => void;
  /** The user removed the last of the text or the items, leaving `empty`. Usually that means unset. */
  emptied: (empty: Json) => Json | undefined;
}

export interface FieldState extends FieldShell {
  value: Json | undefined;
}

/** An item or a map's entry exists until its row is removed, so clearing its input cannot unset it. */
export function isEntry({ parent }: Field): boolean {
  return parent !== undefined && holdsEntries(parent.schema);
}

/** `reach` says whose issues the field shows: its own, or also those of parts that it draws itself. */
export function useFieldShell(field: Field, reach: 'own' | 'within' = 'own'): FieldShell {
  const form = useDocumentForm();
  const id = useId();
  const { path } = field;
  const issues = useSetting((setting) =>
    setting.issues.filter((issue) => (reach === 'own' ? issue.path === path : isWithin(issue.path, path))),
  );
  const lock = useSetting(({ stored }) => lockReason(field, stored));
  const kept = (value: Json | undefined): Json | undefined =>
    value === undefined && isEntry(field) ? '' : value;

  return {
    field,
    issues,
    lock,
    labelId: `${id}label`,
    control: {
      id,
      disabled: lock !== undefined,
      'aria-describedby': `${id}notes`,
      'aria-invalid': issues.some(isError),
      'aria-required': field.required,
    },
    current: () => getAt(form.state.draft, path),
    set: (value) => form.edit([{ path, value: kept(value) }]),
    type: (value) => form.edit([{ path, value: kept(value) }], path),
    emptied: (empty) => {
      const needed = isEntry(field) || (field.required && empty !== '');
      return needed || equal(getAt(form.state.base, path), empty) ? empty : undefined;
    },
  };
}

export function useField(field: Field): FieldState {
  const value = useValuePart(field.path, (current) => current);
  return { ...useFieldShell(field, 'within'), value };
}

export interface Reading {
  value: Json | undefined;
  /** Why the text is no value yet. */
  fault?: string;
}

/**
 * Text for a value that does not spell itself, such as half-typed YAML. What was typed stays until the value changes
 * in another way, such as an undo.
 */
export function useTypedText(
  { field, value, type }: FieldState,
  write: (value: Json | undefined) => string,
  read: (text: string) => Reading,
): [text: string, onText: (text: string) => void] {
  const [last, setLast] = useState<Reading & { text: string }>();
  const typed = last && equal(last.value, value) ? last : undefined;
  useUnreadable(field.path, typed?.fault);

  function onText(text: string): void {
    const reading = read(text);
    setLast({ ...reading, text });
    if (!equal(reading.value, value)) type(reading.value);
  }
  return [typed ? typed.text : write(value), onText];
}

/** Marks text that is no value yet, for as long as `message` is given. As an error, it blocks the review. */
export function useUnreadable(
  path: Pointer,
  message: string | undefined,
  severity: Issue['severity'] = 'error',
): void {
  const form = useDocumentForm();
  const id = useId();
  useEffect(() => {
    if (message === undefined) return undefined;
    form.setUnreadable(id, { path, message, severity });
    return () => form.setUnreadable(id, undefined);
  }, [form, id, path, message, severity]);
}
