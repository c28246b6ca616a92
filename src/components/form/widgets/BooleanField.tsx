import type { ReactNode } from 'react';
import { describeValue } from '#core/form/words.ts';
import { Segments } from '#src/components/ui/Segments.tsx';
import { Frame } from '../parts/Frame.tsx';
import { useField } from '../state/useField.ts';
import type { WidgetProps } from './widget.tsx';

/** An optional boolean has three states, since unset is not the same as off. */
export function BooleanField({ field, bare }: WidgetProps): ReactNode {
  const state = useField(field);
  const isOnOff = field.ui.widget === 'on-off';
  const shown = state.value ?? (isOnOff ? field.schema.default : undefined);
  const states = field.required || isOnOff ? [true, false] : [undefined, true, false];
  return (
    <Frame state={state} bare={bare} grouped ownActions>
      <Segments
        labelledBy={state.labelId}
        describedBy={state.control['aria-describedby']}
        options={states.map((value) => ({ value, label: describeValue(field.schema, value) }))}
        value={typeof shown === 'boolean' ? shown : undefined}
        disabled={state.control.disabled}
        onChange={state.set}
      />
    </Frame>
  );
}
