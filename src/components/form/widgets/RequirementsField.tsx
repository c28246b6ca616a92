import { useId, useRef, useState, type ReactNode } from 'react';
import { allChildren, childField } from '#core/form/field.ts';
import { isObject, own, type Json, type JsonObject, type Scalar } from '#core/json.ts';
import { childValue, getAt, isWithin } from '#core/pointer.ts';
import type { Ui } from '#core/schema/annotations.ts';
import { FieldList } from '../FieldList.tsx';
import { GroupFrame } from '../parts/GroupFrame.tsx';
import { IssueLine } from '../parts/Messages.tsx';
import { MultiPicker } from '../picker/MultiPicker.tsx';
import { useDocumentForm, useFormPart, useSetting } from '../state/context.ts';
import { useFieldShell, type FieldShell } from '../state/useField.ts';
import { asList, ListRows } from './ListField.tsx';
import type { WidgetProps } from './widget.tsx';
import form from '../Form.module.css';
import frame from '../parts/Frame.module.css';
import classes from './widgets.module.css';

type KnownKey = NonNullable<Ui['requirements']>[number];

const OWN_KEYS = ['key', 'operator', 'values'];

const allows = (item: Json, key: string): boolean =>
  isObject(item) && item.key === key && item.operator === 'In' && asList(item.values).length > 0;

/**
 * A list of `{key, operator, values}`. The first `In` of each well-known key is drawn as a multi-select, and every
 * other item as a row. Both edit the same list in place, so nothing is lost between them.
 */
export function RequirementsField({ field, bare }: WidgetProps): ReactNode {
  const shell = useFieldShell(field);
  const items = asList(useFormPart(({ draft }) => getAt(draft, field.path)));
  // The row being worked on stays a row, even when it comes to spell what a multi-select could draw.
  const [inHand, setInHand] = useState<{ index: number; length: number }>();
  const held = inHand?.length === items.length ? inHand.index : undefined;
  const known = (field.ui.requirements ?? []).map((requirement) => ({
    requirement,
    index: items.findIndex((item, index) => index !== held && allows(item, requirement.key)),
  }));

  return (
    <GroupFrame shell={shell} bare={bare} whole>
      <div className={`${classes.card} ${classes.cardBody} ${form.grid}`}>
        <div className={classes.stack} onFocusCapture={() => setInHand(undefined)}>
          {known.map(({ requirement, index }) => (
            <AllowedValues
              key={requirement.key}
              shell={shell}
              requirement={requirement}
              items={items}
              index={index}
            />
          ))}
        </div>
        <div className={frame.field} data-wide>
          <div className={frame.heading}>
            <span className={frame.label}>Other rules</span>
          </div>
          <ListRows
            shell={shell}
            except={known.map(({ index }) => index)}
            onEnter={(index) => setInHand({ index, length: items.length })}
          />
        </div>
      </div>
    </GroupFrame>
  );
}

interface Props {
  shell: FieldShell;
  requirement: KnownKey;
  items: Json[];
  /** The item that it draws; -1 when there is none. */
  index: number;
}

function AllowedValues({
  shell,
  requirement: { key, title, options, whenUnset },
  items,
  index,
}: Props): ReactNode {
  const documentForm = useDocumentForm();
  const id = useId();
  const row = childField(shell.field, String(index));
  const item = items[index] as JsonObject | undefined;
  const removed = useRef<JsonObject>(undefined);
  const notes = useSetting(({ optionNotes }) => own(optionNotes, `${shell.field.path}#${key}`));
  const extras = allChildren(row, item).filter(
    (child) => !OWN_KEYS.includes(child.key) && own(item, child.key) !== undefined,
  );
  const issues = useSetting((state) =>
    state.issues.filter(
      ({ path }) => isWithin(path, row.path) && !extras.some((extra) => isWithin(path, extra.path)),
    ),
  );
  const alsoLimited = items.some((other, at) => at !== index && childValue(other, 'key') === key);

  function change(values: Scalar[]): void {
    if (item && values.length > 0) return shell.set(items.with(index, { ...item, values }));
    if (item) {
      removed.current = item;
      return shell.set(items.length === 1 ? shell.emptied([]) : items.toSpliced(index, 1));
    }
    // An item that comes back returns to its place, with whatever else it held.
    const place = asList(getAt(documentForm.state.base, shell.field.path)).findIndex((stored) =>
      allows(stored, key),
    );
    shell.set(
      items.toSpliced(place < 0 ? items.length : place, 0, {
        key,
        operator: 'In',
        ...removed.current,
        values,
      }),
    );
  }

  return (
    <div className={frame.field} data-field={item && row.path}>
      <div className={frame.heading}>
        <label id={`${id}label`} htmlFor={id} className={frame.label}>
          {title}
        </label>
        <span className="ff-id">{key}</span>
      </div>
      <MultiPicker
        control={{ ...shell.control, id, 'aria-describedby': `${id}notes`, 'aria-required': false }}
        labelId={`${id}label`}
        options={options}
        notes={notes}
        values={asList(item?.values) as Scalar[]}
        freeEntry={String}
        onChange={change}
      />
      <div id={`${id}notes`} className={frame.notes}>
        {issues.map((issue) => (
          <IssueLine key={`${issue.path} ${issue.message}`} issue={issue} />
        ))}
        {alsoLimited && <p className={frame.hint}>limited by another rule below</p>}
        {!item && !alsoLimited && whenUnset && <p className={frame.hint}>when empty: {whenUnset}</p>}
      </div>
      {extras.length > 0 && (
        <div className={classes.branch}>
          <FieldList fields={extras} />
        </div>
      )}
    </div>
  );
}
