import { Button } from '@mantine/core';
import type { ReactNode } from 'react';
import { childField, lineage, type Field } from '#core/form/field.ts';
import { isRecurrence } from '#core/form/search.ts';
import { isBlock } from '#core/form/shape.ts';
import { emptyValue } from '#core/form/variants.ts';
import { weightOf } from '#core/form/weight.ts';
import { equal } from '#core/json.ts';
import { Members } from '../FieldList.tsx';
import { AddButton } from '../parts/RowButtons.tsx';
import { GroupFrame } from '../parts/GroupFrame.tsx';
import { useDocumentForm, useSetting, useValuePart } from '../state/context.ts';
import { isEntry, useFieldShell } from '../state/useField.ts';
import type { WidgetProps } from './widget.tsx';

/** Whether an absent object shows only a button to add it. A large one deep in a schema would bury the rest. */
function waitsToBeAdded(object: Field): boolean {
  return (
    isBlock(object.schema) || isRecurrence(object) || (lineage(object).length > 3 && weightOf(object) > 20)
  );
}

function Group({ field, object, bare }: WidgetProps & { object: Field }): ReactNode {
  const form = useDocumentForm();
  const shell = useFieldShell(field);
  const optional = field.parent !== undefined && !isEntry(field) && (!field.required || isRecurrence(object));
  const presence = useValuePart(object.path, (value = null) =>
    value === null ? 'absent' : equal(value, {}) ? 'empty' : 'filled',
  );
  const sought = useSetting(({ target }) => target?.path.startsWith(`${field.path}/`) === true);
  const byHand = optional && waitsToBeAdded(object);
  const removable =
    optional && shell.lock === undefined && (byHand ? presence !== 'absent' : presence === 'empty');

  function change(present: boolean): void {
    shell.set(present ? emptyValue(field.schema) : undefined);
    form.reveal(field.path);
  }

  const remove = removable && (
    <Button variant="subtle" size="compact-xs" aria-describedby={shell.labelId} onClick={() => change(false)}>
      Remove
    </Button>
  );
  return (
    <GroupFrame shell={shell} bare={bare} action={remove}>
      {byHand && presence === 'absent' && !sought ? (
        <AddButton noun={field.label} disabled={shell.control.disabled} onClick={() => change(true)} />
      ) : (
        <Members field={object} />
      )}
    </GroupFrame>
  );
}

export function GroupField({ field, bare }: WidgetProps): ReactNode {
  return <Group field={field} object={field} bare={bare} />;
}

/** A list of at most one object, drawn as that object. */
export function SingleField({ field, bare }: WidgetProps): ReactNode {
  return <Group field={field} object={childField(field, '0')} bare={bare} />;
}
