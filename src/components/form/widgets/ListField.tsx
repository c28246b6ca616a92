import { ArrowDown, ArrowUp, X } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { childField, type Field } from '#core/form/field.ts';
import { emptyValue } from '#core/form/variants.ts';
import { inSentence } from '#core/form/words.ts';
import type { Json } from '#core/json.ts';
import { typeOf } from '#core/schema/resolve.ts';
import { GroupFrame } from '../parts/GroupFrame.tsx';
import { LazyRows, type LazyRow } from '../parts/LazyRows.tsx';
import { AddButton, RowButton } from '../parts/RowButtons.tsx';
import { useDocumentForm, useValuePart } from '../state/context.ts';
import { useFieldShell, type FieldShell } from '../state/useField.ts';
import { FieldSlot, type WidgetProps } from './widget.tsx';
import classes from './widgets.module.css';

export function ListField({ field, bare }: WidgetProps): ReactNode {
  const shell = useFieldShell(field);
  return (
    <GroupFrame shell={shell} bare={bare} whole>
      <ListRows shell={shell} />
    </GroupFrame>
  );
}

interface RowsProps {
  shell: FieldShell;
  /** Items that are drawn elsewhere. */
  except?: number[];
  /** The focus entered an item. */
  onEnter?: (index: number) => void;
}

export function ListRows({ shell, except = [], onEnter }: RowsProps): ReactNode {
  const { field, control, current, set, emptied } = shell;
  const form = useDocumentForm();
  const length = useValuePart(field.path, (value) => asList(value).length);
  // Keys travel with their items, so that a moved row keeps its focus and its half-typed text.
  const [keys, setKeys] = useState<number[]>([]);
  const nextKey = Math.max(-1, ...keys) + 1;
  const keyOf = (index: number): number => keys[index] ?? nextKey + index - keys.length;
  const indexes = Array.from({ length }, (_, index) => index);
  // A list with keys merges by item, but its order is stored like any other's.
  const ordered = field.schema['x-kubernetes-list-type'] !== 'set' && length > 1 && except.length === 0;

  function rearrange(order: number[]): void {
    const items = asList(current());
    setKeys(order.map(keyOf));
    set(order.length === 0 ? emptied([]) : order.map((index) => items[index] ?? null));
  }

  function remove(index: number): void {
    rearrange(indexes.toSpliced(index, 1));
    form.reveal(length === 1 ? field.path : childField(field, String(Math.max(0, index - 1))).path);
  }

  function add(): void {
    const item = childField(field, String(length));
    set([...asList(current()), emptyValue(item.schema)]);
    form.reveal(item.path);
  }

  const move = (index: number, to: number): void =>
    rearrange(indexes.toSpliced(index, 1).toSpliced(to, 0, index));

  function rowAt(index: number): LazyRow {
    const item = childField(field, String(index));
    const name = inSentence(item.label);
    const buttons = !control.disabled && (
      <div className={classes.rowButtons}>
        {ordered && (
          <RowButton
            icon={ArrowUp}
            name={`Move ${name} up`}
            disabled={index === 0}
            onClick={() => move(index, index - 1)}
          />
        )}
        {ordered && (
          <RowButton
            icon={ArrowDown}
            name={`Move ${name} down`}
            disabled={index === length - 1}
            onClick={() => move(index, index + 1)}
          />
        )}
        <RowButton icon={X} name={`Remove ${name}`} onClick={() => remove(index)} />
      </div>
    );
    const content = <Row item={item} buttons={buttons} onEnter={onEnter && (() => onEnter(index))} />;
    return { id: keyOf(index), field: item, content };
  }

  return (
    <div className={classes.rows}>
      <LazyRows rows={indexes.filter((index) => !except.includes(index)).map(rowAt)} />
      <div>
        <AddButton
          noun={field.ui.itemName ?? 'item'}
          disabled={control.disabled || length >= (field.schema.maxItems ?? Infinity)}
          onClick={add}
        />
      </div>
    </div>
  );
}

export const asList = (value: Json | undefined): Json[] => (Array.isArray(value) ? value : []);

/** Whether a value needs a card of its own rather than one line. */
export const isCompound = ({ schema }: Field): boolean =>
  ['object', 'array', undefined].includes(typeOf(schema)) && !schema['x-kubernetes-int-or-string'];

function Row({
  item,
  buttons,
  onEnter,
}: {
  item: Field;
  buttons: ReactNode;
  onEnter?: () => void;
}): ReactNode {
  if (!isCompound(item) || item.ui.widget === 'pair') {
    return (
      <div className={classes.row}>
        <FieldSlot field={item} bare />
        {buttons}
      </div>
    );
  }
  return (
    <div className={classes.card}>
      <div className={classes.cardHead}>
        <span className="ff-caps">{item.label}</span>
        {buttons}
      </div>
      <div className={classes.cardBody} onFocusCapture={onEnter}>
        <FieldSlot field={item} bare />
      </div>
    </div>
  );
}
