import { X } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { childField, type Field } from '#core/form/field.ts';
import { emptyValue } from '#core/form/variants.ts';
import { capitalise } from '#core/form/words.ts';
import { isObject, withKey, type Json, type JsonObject } from '#core/json.ts';
import { getAt } from '#core/pointer.ts';
import { GroupFrame } from '../parts/GroupFrame.tsx';
import { LazyRows, type LazyRow } from '../parts/LazyRows.tsx';
import { AddButton, RowButton } from '../parts/RowButtons.tsx';
import { TextInput } from '../parts/TextInput.tsx';
import { useDocumentForm, useSetting, useValuePart } from '../state/context.ts';
import { useFieldShell, useUnreadable } from '../state/useField.ts';
import { isCompound } from './ListField.tsx';
import { FieldSlot, type WidgetProps } from './widget.tsx';
import classes from './widgets.module.css';

/** An entry's row. `text` differs from `key` only while it spells another entry's key, which must not be overwritten. */
interface Row {
  id: number;
  key: string;
  text: string;
}

const asMap = (value: Json | undefined): JsonObject => (isObject(value) ? value : {});

/** Rows keep their order and identity while keys are renamed; an object would move `8080` to the front. */
function rowsFor(keys: string[], known: Row[]): Row[] {
  const unclaimed = new Set(keys);
  const kept = known.filter(({ key }) => unclaimed.delete(key));
  const nextId = Math.max(-1, ...known.map(({ id }) => id)) + 1;
  return [...kept, ...[...unclaimed].map((key, index) => ({ id: nextId + index, key, text: key }))];
}

export function MapField({ field, bare }: WidgetProps): ReactNode {
  const form = useDocumentForm();
  const shell = useFieldShell(field);
  const keys = useValuePart(field.path, (value) => Object.keys(asMap(value)));
  const [known, setKnown] = useState<Row[]>([]);
  const [added, setAdded] = useState<number>();
  const rows = rowsFor(keys, known);
  const noun = field.ui.itemName ?? 'entry';

  /** Writes the map as these rows have it. A row takes the key that it spells as soon as that key is free. */
  function write(wanted: Row[], commit: (value: Json | undefined) => void): void {
    const names = new Map(wanted.map(({ key }) => [key, key]));
    const waiting = wanted.filter(({ key, text }) => key !== text);
    // Twice, since the row being typed into may free the key that an earlier row waits for.
    for (const { key, text } of [...waiting, ...waiting])
      if (![...names.values()].includes(text)) names.set(key, text);
    setKnown(wanted.map((row) => ({ ...row, key: names.get(row.key) ?? row.key })));
    const entries = Object.entries(asMap(shell.current())).filter(([key]) => names.has(key));
    const renamed = Object.fromEntries(entries.map(([key, value]) => [names.get(key) ?? key, value]));
    commit(entries.length === 0 ? shell.emptied({}) : renamed);
  }

  function rename(row: Row, text: string): void {
    write(
      rows.map((other) => (other === row ? { ...row, text } : other)),
      shell.type,
    );
  }

  function remove(row: Row): void {
    write(
      rows.filter((other) => other !== row),
      shell.set,
    );
    form.reveal(field.path);
  }

  function add(): void {
    const next = rowsFor([...keys, ''], rows);
    setKnown(next);
    setAdded(next.at(-1)?.id);
    shell.set(withKey(asMap(shell.current()), '', emptyValue(childField(field, '').schema)));
  }

  function drawn(row: Row, index: number): LazyRow {
    const value = childField(field, row.key);
    const isNew = row.id === added;
    const content = (
      <Entry
        row={row}
        value={value}
        name={`${noun} ${index + 1}`}
        focused={isNew}
        disabled={shell.control.disabled}
        onRename={(text) => rename(row, text)}
        onRemove={() => remove(row)}
      />
    );
    return { id: row.id, field: value, isNew, content };
  }

  return (
    <GroupFrame shell={shell} bare={bare} whole>
      <div className={classes.rows}>
        <LazyRows rows={rows.map(drawn)} />
        <div>
          <AddButton noun={noun} disabled={shell.control.disabled || keys.includes('')} onClick={add} />
        </div>
      </div>
    </GroupFrame>
  );
}

interface EntryProps {
  row: Row;
  value: Field;
  name: string;
  focused: boolean;
  disabled: boolean;
  onRename: (text: string) => void;
  onRemove: () => void;
}

const focusOnMount = (input: HTMLInputElement | null): void => input?.focus();

function Entry({ row, value, name, focused, disabled, onRename, onRemove }: EntryProps): ReactNode {
  const taken = row.text !== row.key;
  const unnamed = useSetting(({ base }) => row.key === '' && getAt(base, value.path) === undefined);
  useUnreadable(
    taken ? (value.parent?.path ?? '') : value.path,
    taken ? `The key "${row.text}" is there twice.` : unnamed ? 'Enter a key.' : undefined,
  );

  const key = (
    <TextInput
      ref={focused ? focusOnMount : undefined}
      aria-label={`${capitalise(name)} key`}
      aria-invalid={taken}
      classNames={{ input: 'ff-mono' }}
      placeholder="key"
      value={row.text}
      disabled={disabled}
      onChange={({ target }) => onRename(target.value)}
    />
  );
  const remove = !disabled && (
    <div className={classes.rowButtons}>
      <RowButton icon={X} name={`Remove ${name}`} onClick={onRemove} />
    </div>
  );
  if (!isCompound(value)) {
    return (
      <div className={classes.row}>
        {key}
        <FieldSlot field={value} bare />
        {remove}
      </div>
    );
  }
  return (
    <div className={classes.card}>
      <div className={`${classes.cardBody} ${classes.row}`}>
        {key}
        {remove}
      </div>
      <div className={classes.cardBody}>
        <FieldSlot field={value} bare />
      </div>
    </div>
  );
}
