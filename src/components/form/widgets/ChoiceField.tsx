import { useId, useRef, useState, type ReactNode } from 'react';
import { lockReason, type Choice, type Field } from '#core/form/field.ts';
import { isGroup } from '#core/form/shape.ts';
import { emptyValue } from '#core/form/variants.ts';
import { own, type Json } from '#core/json.ts';
import { getAt, isWithin } from '#core/pointer.ts';
import { Segments } from '#src/components/ui/Segments.tsx';
import { UnsetNote } from '../parts/Messages.tsx';
import { useDocumentForm, useFormPart, useSetting } from '../state/context.ts';
import { FieldSlot } from './widget.tsx';
import frame from '../parts/Frame.module.css';
import classes from './widgets.module.css';

/** Properties that exclude each other, as one choice. A side that is left keeps its value for a change of mind. */
export function ChoiceField({ choice, sides }: { choice: Choice; sides: Field[] }): ReactNode {
  const form = useDocumentForm();
  const labelId = useId();
  const setAside = useRef(new Map<string, Json | undefined>());
  const [picked, setPicked] = useState<string>();
  const keysWhere = (test: (side: Field) => boolean): string[] => sides.filter(test).map(({ key }) => key);
  const filled = useFormPart(({ draft }) =>
    keysWhere(({ path }) => (getAt(draft, path) ?? undefined) !== undefined),
  );
  const wanted = useSetting(({ target, issues }) =>
    keysWhere(({ path }) => [...issues, target ?? { path: '' }].some((at) => isWithin(at.path, path))),
  );
  const locked = useSetting(({ stored }) => sides.some((side) => lockReason(side, stored) !== undefined));
  const hinted = useSetting(({ hints }) => sides.findIndex(({ path }) => own(hints, path)));
  const standIn = sides[hinted] ?? sides.find(({ ui }) => ui.whenUnset);
  const chosen = filled[0] ?? picked ?? wanted[0];

  function choose(key: string | undefined): void {
    setPicked(key);
    const edits = sides.map((side) => {
      const value = getAt(form.state.draft, side.path);
      if (side.key === key)
        return { path: side.path, value: value ?? setAside.current.get(key) ?? startOf(side) };
      if (value !== undefined) setAside.current.set(side.key, value);
      return { path: side.path, value: undefined };
    });
    // The chosen side goes first, so that their parent is never empty on the way.
    const changes = edits.filter(({ path, value }) => value !== getAt(form.state.draft, path));
    form.edit(changes.toSorted((a, b) => Number(a.value === undefined) - Number(b.value === undefined)));
  }

  const shown = sides.filter(({ key }) => key === chosen || filled.includes(key) || wanted.includes(key));
  return (
    <div className={frame.field} data-wide>
      <div className={frame.heading}>
        <span id={labelId} className={frame.label}>
          {choice.title}
        </span>
      </div>
      <Segments
        labelledBy={labelId}
        options={[
          { value: undefined, label: 'Not set' },
          ...sides.map(({ key, label }) => ({ value: key, label })),
        ]}
        value={chosen}
        disabled={locked}
        onChange={choose}
      />
      <div className={frame.notes}>
        {chosen === undefined && standIn && <UnsetNote field={standIn} />}
        {choice.description && <p className={frame.help}>{choice.description}</p>}
      </div>
      {shown.map((side) => (
        // Clearing the input must not take the input away.
        <div key={side.key} className={classes.branch} onFocusCapture={() => setPicked(side.key)}>
          <FieldSlot field={side} bare={shown.length === 1 && startOf(side) !== undefined} />
        </div>
      ))}
    </div>
  );
}

/** Choosing a block adds it. A scalar or a list stays unset until something is entered. */
function startOf(side: Field): Json | undefined {
  return isGroup(side.schema) || side.ui.widget === 'single' ? emptyValue(side.schema) : undefined;
}
