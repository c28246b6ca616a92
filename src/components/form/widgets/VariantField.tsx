import { useRef, useState, type ReactNode } from 'react';
import { variantsOf } from '#core/form/field.ts';
import { isGroup } from '#core/form/shape.ts';
import { carryOver, closestBranch, suitsBranch } from '#core/form/variants.ts';
import type { Json } from '#core/json.ts';
import { getAt } from '#core/pointer.ts';
import { Segments } from '#src/components/ui/Segments.tsx';
import { Members } from '../FieldList.tsx';
import { GroupFrame } from '../parts/GroupFrame.tsx';
import { useFormPart } from '../state/context.ts';
import { useFieldShell } from '../state/useField.ts';
import { YamlField } from './CodeField.tsx';
import { FieldSlot, type WidgetProps } from './widget.tsx';
import classes from './widgets.module.css';

const NONE_FITS = -1;

/** A `oneOf` or `anyOf`. A branch that is left keeps its value for a change of mind. */
export function VariantField({ field, bare }: WidgetProps): ReactNode {
  const shell = useFieldShell(field);
  const variants = variantsOf(field);
  const setAside = useRef(new Map<number, Json | undefined>());
  const [picked, setPicked] = useState<number>();
  const chosen = useFormPart(({ draft }) => {
    const value = getAt(draft, field.path) ?? undefined;
    const pick = variants[picked ?? NONE_FITS];
    if (value === undefined || (pick && suitsBranch(pick.schema, value))) return picked;
    return closestBranch(
      variants.map(({ schema }) => schema),
      value,
    );
  });
  const variant = variants[chosen ?? NONE_FITS];

  function choose(index: number | undefined): void {
    const value = shell.current();
    const next = variants[index ?? NONE_FITS];
    setAside.current.set(chosen ?? NONE_FITS, value);
    setPicked(index);
    shell.set(
      next && (setAside.current.get(index ?? NONE_FITS) ?? carryOver(value, variant?.schema, next.schema)),
    );
  }

  const segments = variants.map(({ label }, index) => ({ value: index, label }));
  return (
    // A scalar branch is a field at the same path, and shows the issues itself.
    <GroupFrame
      shell={variant && !isGroup(variant.schema) ? { ...shell, issues: [] } : shell}
      bare={bare}
      whole
    >
      <Segments<number | undefined>
        labelledBy={shell.labelId}
        options={field.required ? segments : [{ value: undefined, label: 'Not set' }, ...segments]}
        value={chosen}
        disabled={shell.control.disabled}
        onChange={choose}
      />
      {chosen !== undefined && (
        <div key={chosen} className={classes.branch} onFocusCapture={() => setPicked(variant && chosen)}>
          {!variant && <YamlField field={field} bare />}
          {variant &&
            (isGroup(variant.schema) ? <Members field={variant} /> : <FieldSlot field={variant} bare />)}
        </div>
      )}
    </GroupFrame>
  );
}
